package record

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"jadewar/internal/disk"
	"jadewar/table"
)

// A Store is a [table.Keeper] that keeps each game of a sitting in a file of its own.
type Store struct {
	file    *File
	private private
	date    time.Time
	head    string // as last written
	// headed is set once the head of the file is final: the game has begun, or
	// the file is somebody else's typing.
	headed bool
	blank  bool // no game is worth keeping yet
}

// Open takes up the sitting that began in the file at path, at its latest game.
// The record is nil if there is no game there yet. Its sitting has the seats,
// tokens and unfinished deployments that were kept beside it.
func Open(path string) (*Store, *Record, error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	for seen := []string{path}; ; seen = append(seen, path) {
		s, r, err := open(path)
		if err != nil || s.private.Next == "" {
			return s, r, err
		}
		path = filepath.Join(filepath.Dir(path), filepath.Base(s.private.Next))
		if _, err := os.Stat(path); err != nil || slices.Contains(seen, path) {
			s.private.Next = ""
			return s, r, nil
		}
		s.Close()
	}
}

func open(path string) (*Store, *Record, error) {
	lock, err := disk.TryLock(path, disk.PrivateFile)
	if err != nil {
		return nil, nil, err
	}
	file, r, err := OpenFile(path, lock, disk.PrivateFile)
	if err != nil {
		return nil, nil, err
	}
	s := &Store{file: file, private: private{First: filepath.Base(path)}, date: time.Now(), blank: r == nil}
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
	if kept != nil {
		s.private, r.Sitting = *kept, kept.Sitting
	}
	r.Sitting.Begun = begun
	return s, r, nil
}

// Create starts a sitting in a new file in dir, named for the game and the time.
func Create(dir, game string) (*Store, error) {
	if err := os.MkdirAll(dir, disk.PrivateDir); err != nil {
		return nil, disk.Named(dir, err)
	}
	path := filepath.Join(dir, time.Now().Format("2006-01-02-150405-")+game+".txt")
	file, err := unused(path, 1)
	if err != nil {
		return nil, err
	}
	return &Store{file: file, private: private{First: filepath.Base(file.path)}, date: time.Now(), blank: true}, nil
}

// unused locks the first free name among game.txt, game-2.txt and so on, from a number on.
func unused(first string, from int) (*File, error) {
	ext := filepath.Ext(first)
	for number := from; ; number++ {
		path := first
		if number > 1 {
			path = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(first, ext), number, ext)
		}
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

// Import makes r the game of a store that holds none.
func (s *Store) Import(r *Record) error {
	if err := s.file.Write(r.Text()); err != nil {
		return err
	}
	s.headed, s.blank = true, false
	return nil
}

// Keep implements [table.Keeper].
func (s *Store) Keep(sitting table.Sitting) error {
	if number := s.private.Sitting.Number; number != 0 && number != sitting.Number {
		return s.nextGame(sitting)
	}
	next := s.private
	next.Sitting = sitting
	if err := next.write(s.file.path); err != nil {
		return err
	}
	if text := head(sitting, s.date); !s.headed && (text != s.head || sitting.Begun) {
		if err := s.file.Write(text); err != nil {
			return err
		}
		s.head, s.headed = text, sitting.Begun
	}
	s.private = next
	// A war in the field is worth keeping, and so is a first game for which guests hold seats.
	s.blank = s.blank && !slices.ContainsFunc(sitting.Places, func(p table.Place) bool {
		return sitting.Begun && p.Layout != "" || p.Token != "" && sitting.Number == 1
	})
	return nil
}

// nextGame writes the new game's files first, and only then points the old game at them.
func (s *Store) nextGame(sitting table.Sitting) error {
	first := filepath.Join(filepath.Dir(s.file.path), filepath.Base(s.private.First))
	file, err := unused(first, max(sitting.Number, 2))
	if err != nil {
		return err
	}
	next := &Store{file: file, private: private{Hosting: s.private.Hosting, First: s.private.First}, date: time.Now(), blank: true}
	old := s.private
	old.Next = filepath.Base(file.path)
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
	s.blank = s.blank && err != nil
	return err
}

// Close lets other programs take up the sitting.
func (s *Store) Close() { s.file.Close() }

// Discard is Close, but first removes the files of a game in which nothing happened.
func (s *Store) Discard() {
	if s.blank {
		_ = os.Remove(s.file.path)
		_ = os.Remove(privatePath(s.file.path))
	}
	s.Close()
}
