package storage

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"jadewar/internal/base/disk"
)

// fileTimeFormat is the format of the time at the start of a saved game's name.
const fileTimeFormat = "2006-01-02-150405-"

// resolveSymlinks follows symbolic links, even to a file that does not exist yet, so that every name of a game leads to
// the same lock.
func resolveSymlinks(path string) string {
	const maxLinks = 40
	for range maxLinks {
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

// Exists reports whether there is a game file at path, or the private file of one.
func Exists(path string) bool {
	_, errGame := os.Lstat(path)
	_, errPrivate := os.Lstat(PrivatePath(path))
	return errGame == nil || errPrivate == nil
}

// numberedPath returns the path of a numbered game: game.txt for the first, game-2.txt for the second, and so on.
func numberedPath(first string, number int) string {
	if ext := filepath.Ext(first); number > 1 {
		return fmt.Sprintf("%s-%d%s", strings.TrimSuffix(first, ext), number, ext)
	}
	return first
}

// lockUnusedName locks the first numbered path that is not in use, trying the numbers in order from start.
func lockUnusedName(first string, start int) (*File, error) {
	for number := start; ; number++ {
		path := numberedPath(first, number)
		lock, err := disk.TryLock(path, disk.PrivateFile)
		if errors.Is(err, disk.ErrLocked) {
			continue
		}
		if err != nil {
			return nil, err
		}
		if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
			return &File{path: path, perm: disk.PrivateFile, lock: lock}, nil
		}
		lock.Unlock()
	}
}
