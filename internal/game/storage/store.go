// Package storage saves a sitting on disk. Each game is in its own locked text file. Hidden files beside it hold what
// is needed only to resume the sitting: a private file with the seats and the join code, and a file with the clock.
//
// Start reading at [Store], which is the [table.Keeper] of a whole sitting. A [File] is one game file, and [List] reads
// a folder of them.
package storage

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"jadewar/internal/base/disk"
	"jadewar/internal/game/record"
	"jadewar/table"
)

// A Store is a [table.Keeper] that saves each game of a sitting in its own file.
// Its methods may be called from any goroutine.
type Store struct {
	mu   sync.Mutex
	game *gameFiles // the files of the current game
}

// Open opens the latest game of the sitting that began in the file at path. The record is nil if the file holds no game
// yet. The record's sitting has the seats, tokens and unfinished layouts from the private file.
func Open(path string) (*Store, *record.Record, error) {
	game, r, err := openGameFiles(resolveSymlinks(path))
	if err != nil {
		return nil, nil, err
	}
	var visited []string
	for game.private.Next != "" {
		visited = append(visited, game.file.path)
		nextPath := game.sibling(game.private.Next)
		if _, err := os.Stat(nextPath); err != nil || slices.Contains(visited, nextPath) {
			break
		}
		next, nextRecord, err := openGameFiles(nextPath)
		if err != nil {
			game.file.Close()
			return nil, nil, err
		}
		if next.hasSitting() && next.private.First != game.private.First {
			// Another sitting has used the name since.
			next.file.Close()
			break
		}
		game.file.Close()
		game, r = next, nextRecord
	}
	game.private.Next = "" // If the loop stopped early, this named a game that is missing or not the sitting's next.
	return &Store{game: game}, r, nil
}

// OpenGame opens the game at path, even if its sitting has gone on to a later game.
// The record is nil if the file holds no game yet.
func OpenGame(path string) (*Store, *record.Record, error) {
	game, r, err := openGameFiles(path)
	if err != nil {
		return nil, nil, err
	}
	return &Store{game: game}, r, nil
}

// Create starts a sitting in a new file in dir. The file is named after the time and the game.
func Create(dir, game string) (*Store, error) {
	if err := os.MkdirAll(dir, disk.PrivateDir); err != nil {
		return nil, disk.WithPath(dir, err)
	}
	path := filepath.Join(dir, time.Now().Format(fileTimeFormat)+game+".txt")
	file, err := lockUnusedName(path, 1)
	if err != nil {
		return nil, err
	}
	return &Store{game: newGameFiles(file)}, nil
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
		return nil, disk.WithPath(path, fs.ErrExist)
	}
	return &Store{game: newGameFiles(&File{path: path, perm: disk.PrivateFile, lock: lock})}, nil
}

// Path returns the path of the current game's file.
func (s *Store) Path() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.game.file.path
}

// Hosting returns how the sitting was hosted, or nil if it has never been open to the network.
func (s *Store) Hosting() *Hosting {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.game.private.Hosting
}

// SetHosting sets how the sitting is hosted. The next call of Keep saves it.
func (s *Store) SetHosting(h *Hosting) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.game.private.Hosting = h
}

// RequestedPlayers returns the players as the flags or the menu last specified them.
func (s *Store) RequestedPlayers() []table.Player {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.game.private.Requested
}

// SetRequestedPlayers sets the players that the flags or the menu have specified. The next call of Keep saves them.
func (s *Store) SetRequestedPlayers(players []table.Player) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.game.private.Requested = players
}

// HasSitting reports whether a sitting has been loaded or saved, so that the owner of each seat is known.
func (s *Store) HasSitting() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.game.hasSitting()
}

// IsWorthKeeping reports whether the current game's file holds something that its owner would miss: the layouts of a
// game that has begun, a step, or text that they wrote themselves.
func (s *Store) IsWorthKeeping() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.game.worthKeeping
}

// Sitting returns the sitting as it was last saved.
func (s *Store) Sitting() table.Sitting {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.game.private.Sitting
}

// EditedCopies lists the files that hold the edits which others made to the sitting's games while they were open.
func (s *Store) EditedCopies() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.game.file.editedCopies)
}

// Import writes the main line of an existing game, with its comments, to a store that holds no game.
func (s *Store) Import(r *record.Record) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	mainLine := *r
	mainLine.Variations = nil
	// People will play the copy, so it must not be marked as a study, which has nothing to hide.
	mainLine.IsStudy = false
	if err := s.game.file.Write(mainLine.AnnotatedText()); err != nil {
		return err
	}
	s.game.headerFinal = true
	s.game.worthKeeping = true
	return nil
}

// Keep implements [table.Keeper].
func (s *Store) Keep(sitting table.Sitting) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.game.file.lock.Renew(); err != nil {
		return err
	}
	isNextGame := s.game.hasSitting() && s.game.private.Sitting.Number != sitting.Number
	if !isNextGame {
		return s.game.saveSitting(sitting)
	}
	next, err := s.game.createNext(sitting)
	if err != nil {
		return err
	}
	s.game.file.Close()
	s.game = next
	return nil
}

// Append implements [table.Keeper].
func (s *Store) Append(steps []table.Step) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	game := s.game
	if err := game.file.Append(game.private.Sitting.Setup, steps); err != nil {
		return err
	}
	game.worthKeeping = true
	if game.file.isOver() {
		_ = os.Remove(clockPath(game.file.path))
	}
	return nil
}

// Repair restores the current game's files if another program has edited or removed them.
func (s *Store) Repair() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.game.repair()
}

// CheckFiles repairs the files like [Store.Repair], and is meant to be called about once a second. It waits until a
// changed file has stayed the same between two calls, because an editor may be in the middle of saving it.
func (s *Store) CheckFiles() {
	s.mu.Lock()
	defer s.mu.Unlock()
	game := s.game
	previous := game.lastChecked
	game.lastChecked = game.file.stat()
	unedited := sameVersion(game.lastChecked, game.file.version)
	settled := sameVersion(game.lastChecked, previous)
	if unedited || settled {
		// The next write would meet the same error, and report it.
		_ = game.repair()
	}
}

// End records that a player ended the sitting on purpose, as opposed to its program being stopped.
func (s *Store) End() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.game.file.lock.Renew(); err != nil {
		return err
	}
	s.game.private.Active = false
	return s.game.private.write(s.game.file.path)
}

// CloseFinished closes a game that will never be resumed, and removes the files that only resuming needs.
// It removes the game file too, unless [Store.IsWorthKeeping] is true.
func (s *Store) CloseFinished() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.game.closePermanently()
}

// Close releases the lock on the game file, so that another program can resume the sitting.
func (s *Store) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.game.file.Close()
}

// CloseOrDelete closes the store. Unless [Store.IsWorthKeeping] is true, it first removes the game's files.
func (s *Store) CloseOrDelete() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.game.closeOrDelete()
}
