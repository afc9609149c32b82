package storage

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"jadewar/internal/base/disk"
	"jadewar/internal/game/record"
	"jadewar/table"
)

// A gameFiles is one game file together with its private file. It is guarded by the lock of the [Store] that owns it.
type gameFiles struct {
	file    *File
	private privateFile // the private file as it was last saved
	date    time.Time   // the date to write in the header

	// header is the part of the game file before the steps, as it was last written.
	header string
	// headerFinal is set once the header must not be rewritten: the game has begun, or a person wrote the file.
	headerFinal bool
	// played is set once the file holds something that its owner would miss. Until then it may be removed.
	played bool
	// swapWritten is set once the header has the players' names at the seats that they have after a swap.
	swapWritten bool
	// lastChecked describes the game file as [Store.CheckFiles] last saw it.
	lastChecked fs.FileInfo
}

// newGameFiles returns the files for the first game of a sitting.
func newGameFiles(file *File) *gameFiles {
	return &gameFiles{file: file, private: privateFile{First: filepath.Base(file.path)}, date: time.Now()}
}

// openGameFiles locks and reads a game file and its private file. The record is nil if there is no game yet.
func openGameFiles(path string) (*gameFiles, *record.Record, error) {
	lock, err := disk.TryLock(path, disk.PrivateFile)
	if err != nil {
		return nil, nil, err
	}
	file, r, err := OpenFile(path, lock, disk.PrivateFile)
	if err != nil {
		return nil, nil, err
	}
	g := newGameFiles(file)
	if r == nil {
		return g, nil, nil
	}
	saved, err := readPrivate(path, r)
	if err != nil {
		file.Close()
		return nil, nil, err
	}
	begun := len(r.Steps) > 0 || r.Match != nil && r.Game.Traits().Deploys
	g.headerFinal = begun || r.Match != nil && (saved == nil || saved.Sitting.Begun)
	g.played = begun || saved == nil
	if saved != nil {
		// A swap writes the private file and then the header. A crash between the two leaves the old header.
		g.swapWritten = saved.Sitting.Swapped && r.Players()[0].Name != saved.Sitting.Places[1].Name
		g.private = *saved
		r.Sitting = saved.Sitting
		r.Sitting.Turn = readTurn(path)
	}
	r.Sitting.Begun = begun
	return g, r, nil
}

func (g *gameFiles) hasSitting() bool { return g.private.Sitting.Number != 0 }

// sibling returns the path of another file in the game's directory.
func (g *gameFiles) sibling(name string) string {
	return filepath.Join(filepath.Dir(g.file.path), filepath.Base(name))
}

// saveSitting writes the private file and then the header. If the second write fails, it restores the private file.
func (g *gameFiles) saveSitting(sitting table.Sitting) error {
	next := g.private
	next.Sitting = sitting
	next.Active = true
	if err := next.write(g.file.path); err != nil {
		return err
	}
	if err := g.writeHeader(sitting); err != nil {
		if g.hasSitting() {
			_ = g.private.write(g.file.path)
		}
		return err
	}
	if err := g.writeSwap(sitting); err != nil {
		_ = g.private.write(g.file.path)
		return err
	}
	g.private = next
	hasLayouts := sitting.Layouts() != [table.MaxSeats]string{}
	g.played = g.played || sitting.Begun && hasLayouts
	return nil
}

// writeHeader brings the header up to date, unless it is final.
func (g *gameFiles) writeHeader(sitting table.Sitting) error {
	header := record.FormatHeaders(sitting, g.date)
	if g.headerFinal || header == g.header && !sitting.Begun {
		return nil
	}
	if err := g.file.Write(header); err != nil {
		return err
	}
	g.header = header
	g.headerFinal = sitting.Begun
	return nil
}

// writeSwap writes the players' names at their new seats, if they have changed sides after the first move.
// It does so only once, because whoever has a seat later may not have played the game.
func (g *gameFiles) writeSwap(sitting table.Sitting) error {
	if !sitting.Swapped || g.swapWritten {
		return nil
	}
	if err := g.file.Repair(); err != nil {
		return err
	}
	r, _, err := record.ParseText(string(g.file.contents))
	if err != nil {
		return err
	}
	r.Sitting.Places = sitting.Places
	for _, p := range sitting.Places {
		r.Bots[p.Seat] = p.Display
	}
	if err := g.file.Write(r.AnnotatedText()); err != nil {
		return err
	}
	g.swapWritten = true
	return nil
}

// createNext creates the files of the sitting's next game. It writes them before it points this game's private file at
// them, so that a crash never leaves that pointing at nothing.
func (g *gameFiles) createNext(sitting table.Sitting) (*gameFiles, error) {
	if err := g.file.Repair(); err != nil {
		return nil, err
	}
	file, err := lockUnusedName(g.sibling(g.private.First), max(sitting.Number, 2))
	if err != nil {
		return nil, err
	}
	file.editedCopies = g.file.editedCopies
	next := newGameFiles(file)
	next.private = privateFile{Hosting: g.private.Hosting, First: g.private.First}
	if err := next.saveSitting(sitting); err != nil {
		next.discard()
		return nil, err
	}
	finished := g.private
	finished.Next = filepath.Base(file.path)
	finished.Active = false
	if err := finished.write(g.file.path); err != nil {
		next.discard()
		return nil, err
	}
	return next, nil
}

// repair restores the game file, and writes the private file again if it has been removed.
func (g *gameFiles) repair() error {
	if err := g.file.Repair(); err != nil {
		return err
	}
	if _, err := os.Stat(PrivatePath(g.file.path)); errors.Is(err, fs.ErrNotExist) && g.hasSitting() {
		return g.private.write(g.file.path)
	}
	return nil
}

// closeFinished removes the private file and the clock, and the game file too unless it has been played.
func (g *gameFiles) closeFinished() {
	defer g.file.Close()
	if err := g.file.lock.Renew(); err != nil {
		return
	}
	if g.played {
		// This restores the game if somebody has removed or changed its file.
		_ = g.file.Repair()
	} else {
		_ = os.Remove(g.file.path)
	}
	_ = os.Remove(PrivatePath(g.file.path))
	_ = os.Remove(clockPath(g.file.path))
}

// discard closes the game. It removes all of its files if it has not been played.
func (g *gameFiles) discard() {
	if g.played {
		g.file.Close()
	} else {
		g.closeFinished()
	}
}
