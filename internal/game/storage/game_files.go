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

// The gameFiles type holds one game file and its private file. It is guarded by the lock of the [Store] that owns it.
type gameFiles struct {
	file    *File
	private privateFile // the private file as it was last saved
	date    time.Time   // the date to write in the header

	// header is the part of the game file before the steps, as it was last written.
	header string
	// headerFinal is set once the header must not be rewritten: the game has begun, or a person wrote the file.
	headerFinal bool
	// worthKeeping is set once the file holds something that its owner would miss: a step, the layouts of a war that
	// has begun, or text that they wrote themselves. Until then the file may be removed.
	worthKeeping bool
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
	// A file of Jade always has a position. A file of the war has one only if it has the layouts.
	hasPosition := r.Match != nil
	hasLayouts := hasPosition && r.Game.Traits().Deploys
	hasStepsOrLayouts := len(r.Steps) > 0 || hasLayouts
	// A game with no matching private file is treated as coming from elsewhere, such as a text editor.
	fromElsewhere := saved == nil
	begunAtTable := saved != nil && saved.Sitting.Begun

	g.worthKeeping = hasStepsOrLayouts || fromElsewhere
	g.headerFinal = hasStepsOrLayouts || hasPosition && (fromElsewhere || begunAtTable)
	if saved != nil {
		g.swapWritten = saved.Sitting.Swapped && !hasNamesFromBeforeSwap(r, saved.Sitting)
		g.private = *saved
		r.Sitting = saved.Sitting
		r.Sitting.Turn = readClock(path)
	}
	// A game of Jade with no moves counts as not begun, so that the table waits for any open seat to be taken.
	r.Sitting.Begun = hasStepsOrLayouts
	return g, r, nil
}

// hasNamesFromBeforeSwap reports whether r still has, at seat 0, the player whom a swap has moved to seat 1.
// A swap writes the private file and then the header, so a crash between the two leaves the old header.
func hasNamesFromBeforeSwap(r *record.Record, swapped table.Sitting) bool {
	return r.Players()[0].Name == swapped.Places[1].Name
}

// hasSitting reports whether a sitting has been loaded or saved. The games of a sitting are numbered from 1.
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
	g.worthKeeping = g.worthKeeping || sitting.Begun && hasLayouts
	return nil
}

// writeHeader brings the header up to date, unless it is final.
func (g *gameFiles) writeHeader(sitting table.Sitting) error {
	header := record.FormatHeaders(sitting, g.date)
	// When the game begins, even an unchanged header is written again, and so becomes final.
	upToDate := header == g.header && !sitting.Begun
	if g.headerFinal || upToDate {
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
	// The header takes each seat's display from r.Bots, and mentions only those displays that are bots.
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
	// The numbers in file names start at 2, because the sitting's first game has the name without a number.
	file, err := lockUnusedName(g.sibling(g.private.First), max(sitting.Number, 2))
	if err != nil {
		return nil, err
	}
	file.editedCopies = g.file.editedCopies
	next := newGameFiles(file)
	next.private = privateFile{Hosting: g.private.Hosting, First: g.private.First}
	if err := next.saveSitting(sitting); err != nil {
		next.closeOrDelete()
		return nil, err
	}
	finished := g.private
	finished.Next = filepath.Base(file.path)
	finished.Active = false
	if err := finished.write(g.file.path); err != nil {
		next.closeOrDelete()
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

// closePermanently closes a game that will never be resumed. It removes the private file and the clock, and also the
// game file unless that is worth keeping. It removes nothing if it has lost the lock.
func (g *gameFiles) closePermanently() {
	defer g.file.Close()
	if err := g.file.lock.Renew(); err != nil {
		return
	}
	if g.worthKeeping {
		// This restores the game if somebody has removed or changed its file.
		_ = g.file.Repair()
	} else {
		_ = os.Remove(g.file.path)
	}
	_ = os.Remove(PrivatePath(g.file.path))
	_ = os.Remove(clockPath(g.file.path))
}

// closeOrDelete closes a game that is worth keeping, and leaves its files so that it can be resumed.
// It removes all the files of any other game.
func (g *gameFiles) closeOrDelete() {
	if g.worthKeeping {
		g.file.Close()
	} else {
		g.closePermanently()
	}
}
