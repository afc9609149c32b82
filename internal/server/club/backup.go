package club

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"jadewar/internal/base/disk"
	"jadewar/internal/base/i18n"
	"jadewar/internal/game/record"
	"jadewar/internal/game/storage"
	"jadewar/internal/server/club/store"
	"jadewar/table"
)

// A backup is taken while the club runs, in three steps:
//
//  1. The bulk of the files is copied. This may take a long time.
//  2. The database is copied, and then the files that it names and that may have changed since step 1. Each file is
//     then at least as new as the database, which is also how a crash leaves them.
//  3. The copy is checked against its database. A table may have closed during step 2, so that step is repeated if the
//     check fails. What is still wrong after that is wrong in the club itself.

const (
	maxSnapshotAttempts = 5
	maxFaultsShown      = 5
)

var errLinkLoop = i18n.Errorf("this link leads to a folder that contains it")

// Backup copies the club into a new directory, from which it can be run.
// If the club itself has missing or damaged files, the copy is kept, and the error names those files.
func (a *Admin) Backup(destination string) error {
	if _, err := os.Lstat(destination); err == nil {
		return i18n.Errorf("%s is there already: name a new directory", destination)
	}
	// The copy gets its name only when it is finished and on the disk.
	parent := filepath.Dir(filepath.Clean(destination))
	temporary, err := os.MkdirTemp(parent, ".jadewar-*.tmp")
	if err != nil {
		return disk.WithPath(destination, err)
	}
	defer func() { _ = os.RemoveAll(temporary) }()
	b := &backup{from: a.dir, to: Dir(temporary), source: a.store, intact: map[string]bool{}}
	faults, err := b.run()
	if err != nil {
		return err
	}
	if err := os.Rename(temporary, destination); err != nil {
		return disk.WithPath(destination, err)
	}
	disk.SyncDir(parent)
	if len(faults) > 0 {
		return i18n.Errorf("the copy in %s is not complete, because %d of the club's files are missing or damaged: %s",
			destination, len(faults), strings.Join(faults[:min(len(faults), maxFaultsShown)], ", "))
	}
	return nil
}

// A backup is the state of one call of [Admin.Backup]. The names of files are relative to its two directories.
type backup struct {
	from, to Dir
	source   *store.Store
	intact   map[string]bool // These files of finished games have passed the check, and never change.
}

// run makes the copy, and returns the names of the files that fail the check.
func (b *backup) run() (faults []string, err error) {
	for _, folder := range []string{tlsFolder, sshFolder, membersFolder, boardsFolder, gamesFolder} {
		if err := b.copyTree(folder, nil); err != nil {
			return nil, err
		}
	}
	for range maxSnapshotAttempts {
		faults, err = b.snapshot()
		if err != nil {
			return nil, err
		}
		if len(faults) == 0 {
			break
		}
	}
	return faults, syncFile(b.to.database())
}

// copyTree copies a file, or a folder with all that is in it, and follows symbolic links.
// The ancestors are the folders that are being copied above it.
func (b *backup) copyTree(name string, ancestors []fs.FileInfo) error {
	source := b.from.path(name)
	info, err := os.Stat(source)
	if err != nil {
		if _, err := os.Lstat(source); errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		// This includes a link whose target is missing, perhaps because a disk is not mounted.
		return disk.WithPath(source, err)
	}
	if info.Mode().IsRegular() {
		return b.copyFile(name)
	}
	if !info.IsDir() {
		return nil
	}
	if slices.ContainsFunc(ancestors, func(a fs.FileInfo) bool { return os.SameFile(a, info) }) {
		return disk.WithPath(source, errLinkLoop)
	}
	entries, err := os.ReadDir(source)
	if err != nil {
		return disk.WithPath(source, err)
	}
	for _, entry := range entries {
		// Hidden files are locks, clocks and temporary files, and the private files that snapshot copies.
		if strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		if err := b.copyTree(path.Join(name, entry.Name()), append(ancestors, info)); err != nil {
			return err
		}
	}
	return nil
}

// copyFile copies a file and syncs it. It passes over a missing file, which the check reports if it matters.
func (b *backup) copyFile(name string) error {
	source := b.from.path(name)
	target := b.to.path(name)
	data, err := os.ReadFile(source)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return disk.WithPath(source, err)
	}
	if err := disk.MakeDir(filepath.Dir(target)); err != nil {
		return err
	}
	if err := os.WriteFile(target, data, disk.PrivateFile); err != nil {
		return disk.WithPath(target, err)
	}
	// A board from release 0.2.0 gets its first stored deadline from the time of its file.
	if info, err := os.Stat(source); err == nil {
		_ = os.Chtimes(target, time.Time{}, info.ModTime())
	}
	return syncFile(target)
}

func syncFile(path string) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return disk.WithPath(path, err)
	}
	defer func() { _ = file.Close() }()
	if err := file.Sync(); err != nil {
		return disk.WithPath(path, err)
	}
	disk.SyncDir(filepath.Dir(path))
	return nil
}

// snapshot copies the database and then the files that it names. It returns the names of those that fail the check.
func (b *backup) snapshot() ([]string, error) {
	if err := os.RemoveAll(b.to.database()); err != nil {
		return nil, err
	}
	if err := b.source.CopyTo(b.to.database()); err != nil {
		return nil, err
	}
	// Opening a database migrates it, so the check reads a second copy.
	scratch := b.to.database() + ".check"
	defer func() { _ = os.Remove(scratch) }()
	db, err := openCopy(b.to.database(), scratch)
	if err != nil {
		return nil, err
	}
	defer db.Close()
	var faults []string
	for _, copyAndCheck := range []func(*store.Store) ([]string, error){b.tables, b.boards, b.finishedGames} {
		found, err := copyAndCheck(db)
		if err != nil {
			return nil, err
		}
		faults = append(faults, found...)
	}
	return faults, nil
}

func openCopy(original, scratch string) (*store.Store, error) {
	data, err := os.ReadFile(original)
	if err != nil {
		return nil, disk.WithPath(original, err)
	}
	if err := os.WriteFile(scratch, data, disk.PrivateFile); err != nil {
		return nil, disk.WithPath(scratch, err)
	}
	return store.Open(scratch)
}

// tables copies and checks the current game of each open table.
func (b *backup) tables(db *store.Store) (faults []string, err error) {
	rows, err := db.Tables()
	if err != nil {
		return nil, err
	}
	members, err := db.AllMembers()
	if err != nil {
		return nil, err
	}
	knownTokens := map[string]bool{"": true} // A free seat or a bot's seat has no token.
	for _, m := range members {
		knownTokens[table.Digest(m.SeatToken)] = true
	}
	for _, row := range rows {
		if row.GameFile == store.NoGameFile {
			continue
		}
		current, err := b.from.currentGameFile(db, row)
		if err != nil {
			return nil, err
		}
		name := gameFileName(row.ID, max(current, 1))
		// The club writes a game's private file before the game file, so the private file is never the older of the
		// two. Copying it last keeps that true in the copy.
		if err := errors.Join(b.copyFile(name), b.copyFile(storage.PrivatePath(name))); err != nil {
			return nil, err
		}
		if !b.canResume(name, knownTokens) {
			faults = append(faults, name)
		}
	}
	return faults, nil
}

// canResume reports whether the copy of a game can be opened, with a known member or no token in each seat.
func (b *backup) canResume(name string, knownTokens map[string]bool) bool {
	files, game, err := storage.OpenGame(b.to.path(name))
	if err != nil {
		return false
	}
	defer files.Close()
	isUnknown := func(p table.Place) bool { return !knownTokens[p.Token] }
	return game != nil && files.HasSitting() && !slices.ContainsFunc(game.Sitting.Places, isUnknown)
}

// boards copies and checks each correspondence game in progress.
func (b *backup) boards(db *store.Store) (faults []string, err error) {
	rows, err := db.OpenBoards()
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		name := boardFileName(row.Number)
		if err := b.copyFile(name); err != nil {
			return nil, err
		}
		if _, err := record.Read(b.to.path(name)); err != nil {
			faults = append(faults, name)
		}
	}
	return faults, nil
}

// finishedGames checks each finished game, and copies again those that were not finished when they were first copied.
func (b *backup) finishedGames(db *store.Store) (faults []string, err error) {
	files, err := db.GameFiles()
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		if b.isIntact(file) {
			continue
		}
		if err := b.copyFile(file.Path); err != nil {
			return nil, err
		}
		if !b.isIntact(file) {
			faults = append(faults, file.Path)
		}
	}
	return faults, nil
}

func (b *backup) isIntact(file store.GameFile) bool {
	if !b.intact[file.Path] {
		_, err := b.to.readFinishedGame(file)
		b.intact[file.Path] = err == nil
	}
	return b.intact[file.Path]
}
