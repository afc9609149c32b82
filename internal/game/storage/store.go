// Package storage keeps a sitting on disk: each game in a locked file, with a private file beside it.
package storage

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"jadewar/internal/base/disk"
	"jadewar/internal/game/record"
	"jadewar/table"
)

// A Store is a [table.Keeper] that keeps each game of a sitting in a file of its own.
// Its methods must not be called at the same time.
type Store struct {
	file    *File
	private private
	date    time.Time
	head    string // as last written
	// headed is set once the head of the file is final: the game has begun, or
	// the file is somebody else's typing.
	headed bool
	// played is set once the file holds something that its owner would miss: armies in the field, a step, or their own typing.
	played bool
	// swapped is set once the file has the players' names by the seats that a swap gave them.
	swapped bool
	// lastSeen is the file as Patrol last saw it.
	lastSeen fs.FileInfo
}

// resolve follows symbolic links, even to a file that does not exist yet, so that every name of a game takes the same lock.
func resolve(path string) string {
	const mostLinks = 40
	for range mostLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			dir, _ := filepath.EvalSymlinks(filepath.Dir(path))
			target = filepath.Join(dir, target)
		}
		path = target
	}
	return path
}

// Open takes up the sitting that began in the file at path, at its latest game.
// The record is nil if there is no game there yet. Its sitting has the seats,
// tokens and unfinished deployments that were kept beside it.
func Open(path string) (*Store, *record.Record, error) {
	s, r, err := OpenGame(resolve(path))
	for seen := []string{}; err == nil && s.private.Next != ""; {
		seen = append(seen, s.Path())
		path = filepath.Join(filepath.Dir(s.Path()), filepath.Base(s.private.Next))
		if _, err := os.Stat(path); err != nil || slices.Contains(seen, path) {
			break
		}
		next, nextRecord, err := OpenGame(path)
		if err != nil {
			s.Close()
			return nil, nil, err
		}
		if another := next.private.Sitting.Number != 0 && next.private.First != s.private.First; another {
			next.Close()
			break
		}
		s.Close()
		s, r = next, nextRecord
	}
	if err == nil {
		s.private.Next = ""
	}
	return s, r, err
}

// OpenGame is like [Open], but it opens the game at path even if the sitting has gone on to a later one.
func OpenGame(path string) (*Store, *record.Record, error) {
	lock, err := disk.TryLock(path, disk.PrivateFile)
	if err != nil {
		return nil, nil, err
	}
	file, r, err := OpenFile(path, lock, disk.PrivateFile)
	if err != nil {
		return nil, nil, err
	}
	s := newStore(file, private{First: filepath.Base(path)})
	if r == nil {
		return s, nil, nil
	}
	kept, err := readPrivate(path, r)
	if err != nil {
		file.Close()
		return nil, nil, err
	}
	begun := len(r.Steps) > 0 || r.Match != nil && r.Game.Traits().Deploys
	s.headed = begun || r.Match != nil && (kept == nil || kept.Sitting.Begun)
	s.played = begun || kept == nil
	if kept != nil {
		// A kill can come between a swap's two writes, and leave the opener's name by the old seat.
		s.swapped = kept.Sitting.Swapped && r.Players()[0].Name != kept.Sitting.Places[1].Name
		s.private, r.Sitting = *kept, kept.Sitting
		r.Sitting.Turn = readTurn(path)
	}
	r.Sitting.Begun = begun
	return s, r, nil
}

func newStore(file *File, p private) *Store { return &Store{file: file, private: p, date: time.Now()} }

// nameFormat is the time with which a saved game's name starts.
const nameFormat = "2006-01-02-150405-"

// Create starts a sitting in a new file in dir, named for the game and the time.
func Create(dir, game string) (*Store, error) {
	if err := os.MkdirAll(dir, disk.PrivateDir); err != nil {
		return nil, disk.Named(dir, err)
	}
	path := filepath.Join(dir, time.Now().Format(nameFormat)+game+".txt")
	file, err := unused(path, 1)
	if err != nil {
		return nil, err
	}
	return newStore(file, private{First: filepath.Base(file.path)}), nil
}

// CreateAt starts a sitting in a new file at path. It fails with [fs.ErrExist] if [Exists] is true of the path.
func CreateAt(path string) (*Store, error) {
	if err := disk.MakeDir(filepath.Dir(path)); err != nil {
		return nil, err
	}
	lock, err := disk.TryLock(path, disk.PrivateFile)
	if err != nil {
		return nil, err
	}
	if Exists(path) {
		lock.Unlock()
		return nil, disk.Named(path, fs.ErrExist)
	}
	return newStore(&File{path: path, perm: disk.PrivateFile, lock: lock}, private{First: filepath.Base(path)}), nil
}

// Exists reports whether there is a game file at path, or the private file of one.
func Exists(path string) bool {
	_, errGame := os.Lstat(path)
	_, errPrivate := os.Lstat(PrivatePath(path))
	return errGame == nil || errPrivate == nil
}

func numbered(first string, number int) string {
	if ext := filepath.Ext(first); number > 1 {
		return fmt.Sprintf("%s-%d%s", strings.TrimSuffix(first, ext), number, ext)
	}
	return first
}

// unused locks the first free name among game.txt, game-2.txt and so on, from a number on.
func unused(first string, from int) (*File, error) {
	for number := from; ; number++ {
		path := numbered(first, number)
		lock, err := disk.TryLock(path, disk.PrivateFile)
		if errors.Is(err, disk.ErrLocked) {
			continue
		} else if err != nil {
			return nil, err
		}
		if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
			return &File{path: path, perm: disk.PrivateFile, lock: lock}, nil
		}
		lock.Unlock()
	}
}

// Path returns the file that holds the game in progress.
func (s *Store) Path() string { return s.file.path }

// Hosting returns how the sitting was hosted, or nil.
func (s *Store) Hosting() *Hosting { return s.private.Hosting }

// SetHosting notes how the sitting is hosted. The next Keep writes it.
func (s *Store) SetHosting(h *Hosting) { s.private.Hosting = h }

// Asked returns what flags or the menu last said of the seats.
func (s *Store) Asked() []table.Player { return s.private.Asked }

// SetAsked notes what flags or the menu have said of the seats. The next Keep writes it.
func (s *Store) SetAsked(players []table.Player) { s.private.Asked = players }

// KnowsSeats reports whether the sitting's private file was found, which says whose each seat is.
func (s *Store) KnowsSeats() bool { return s.private.Sitting.Number != 0 }

// Played reports whether the game in progress has got as far as armies in the field, or a step.
func (s *Store) Played() bool { return s.played }

// Sitting returns what was last kept.
func (s *Store) Sitting() table.Sitting { return s.private.Sitting }

// Edits lists the copies of what others saved over the sitting's games while they were open.
func (s *Store) Edits() []string { return s.file.edits }

// Import makes r the game of a store that holds none.
func (s *Store) Import(r *record.Record) error {
	if err := s.file.Write(r.Text()); err != nil {
		return err
	}
	s.headed, s.played = true, true
	return nil
}

// Keep implements [table.Keeper].
func (s *Store) Keep(sitting table.Sitting) error {
	if err := s.file.lock.Renew(); err != nil {
		return err
	}
	if number := s.private.Sitting.Number; number != 0 && number != sitting.Number {
		return s.nextGame(sitting)
	}
	next := s.private
	next.Sitting, next.Going = sitting, true
	if err := next.write(s.file.path); err != nil {
		return err
	}
	if text := record.Head(sitting, s.date); !s.headed && (text != s.head || sitting.Begun) {
		if err := s.file.Write(text); err != nil {
			if s.KnowsSeats() {
				_ = s.private.write(s.file.path)
			}
			return err
		}
		s.head, s.headed = text, sitting.Begun
	}
	if err := s.followSwap(sitting); err != nil {
		_ = s.private.write(s.file.path)
		return err
	}
	s.private = next
	s.played = s.played || sitting.Begun && sitting.Layouts() != [table.MaxSeats]string{}
	return nil
}

// followSwap puts the players' names by their new seats, if they have changed sides after the first move.
// It does so once, since whoever has a seat later may not have played the game.
func (s *Store) followSwap(sitting table.Sitting) error {
	if !sitting.Swapped || s.swapped {
		return nil
	}
	if err := s.file.Mend(); err != nil {
		return err
	}
	r, _, err := record.ParseText(string(s.file.contents))
	if err != nil {
		return err
	}
	r.Sitting.Places = sitting.Places
	for _, p := range sitting.Places {
		r.Bots[p.Seat] = p.Display
	}
	err = s.file.Write(r.Annotated())
	s.swapped = err == nil
	return err
}

// nextGame writes the new game's files first, and only then points the old game at them.
func (s *Store) nextGame(sitting table.Sitting) error {
	if err := s.file.Mend(); err != nil {
		return err
	}
	first := filepath.Join(filepath.Dir(s.file.path), filepath.Base(s.private.First))
	file, err := unused(first, max(sitting.Number, 2))
	if err != nil {
		return err
	}
	file.edits = s.file.edits
	next := newStore(file, private{Hosting: s.private.Hosting, First: s.private.First})
	old := s.private
	old.Next, old.Going = filepath.Base(file.path), false
	if err = next.Keep(sitting); err == nil {
		err = old.write(s.file.path)
	}
	if err != nil {
		next.Discard()
		return err
	}
	s.Close()
	*s = *next
	return nil
}

// Append implements [table.Keeper].
func (s *Store) Append(steps []table.Step) error {
	err := s.file.Append(s.private.Sitting.Setup, steps)
	s.played = s.played || err == nil
	if err == nil && s.file.over() {
		_ = os.Remove(clockPath(s.file.path))
	}
	return err
}

// Mend puts back whatever of the sitting's files has been edited or removed behind the store's back.
func (s *Store) Mend() error {
	if err := s.file.Mend(); err != nil {
		return err
	}
	if _, err := os.Stat(PrivatePath(s.file.path)); errors.Is(err, fs.ErrNotExist) && s.KnowsSeats() {
		return s.private.write(s.file.path)
	}
	return nil
}

// Patrol is Mend for calling every second or so. It leaves alone a file that an editor may be in the middle of saving.
func (s *Store) Patrol() {
	before := s.lastSeen
	s.lastSeen = s.file.stat()
	if sameVersion(s.lastSeen, s.file.known) || sameVersion(s.lastSeen, before) {
		// A failure is met again, and told, at the next step.
		_ = s.Mend()
	}
}

// End notes that the sitting was ended on purpose, and not just stopped.
func (s *Store) End() error {
	if err := s.file.lock.Renew(); err != nil {
		return err
	}
	s.private.Going = false
	return s.private.write(s.file.path)
}

// CloseForGood closes a game that will never be resumed, and removes the files that only resuming needs.
// It removes the game file too, unless the game has been Played.
func (s *Store) CloseForGood() {
	defer s.Close()
	if err := s.file.lock.Renew(); err != nil {
		return
	}
	if s.played {
		// This puts the game back if somebody has removed or changed its file.
		_ = s.file.Mend()
	} else {
		_ = os.Remove(s.file.path)
	}
	_ = os.Remove(PrivatePath(s.file.path))
	_ = os.Remove(clockPath(s.file.path))
}

// Close lets other programs take up the sitting.
func (s *Store) Close() { s.file.Close() }

// Discard closes the store. If its game has not been Played, it first removes the game's files.
func (s *Store) Discard() {
	if s.played {
		s.Close()
	} else {
		s.CloseForGood()
	}
}
