// Package disk reads, replaces and locks files so that a crash, a full disk or a
// second program loses nothing.
package disk

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"jadewar/internal/base/i18n"
)

// Permissions for what only its owner may read.
const (
	PrivateFile fs.FileMode = 0o600
	PrivateDir  fs.FileMode = 0o700
)

// MaxSize is the size of the largest file that Read takes.
const MaxSize = 16 << 20

// ErrTooBig is the error for a file past MaxSize.
var ErrTooBig = i18n.Errorf("the file is larger than the limit of %d MB", MaxSize>>20)

// Read returns a file's contents. Its errors start with the path.
func Read(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, Named(path, err)
	}
	defer func() { _ = f.Close() }()
	if info, err := f.Stat(); err == nil && info.Size() > MaxSize {
		return nil, Named(path, ErrTooBig)
	}
	data, err := io.ReadAll(io.LimitReader(f, MaxSize+1))
	if err == nil && len(data) > MaxSize {
		err = ErrTooBig
	}
	return data, Named(path, err)
}

// Named returns err as "path: cause", without the system call or a temporary file's name.
func Named(path string, err error) error {
	if err == nil {
		return nil
	}
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	} else if e, ok := errors.AsType[*os.LinkError](err); ok {
		err = e.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}

// Beside returns the path of a hidden file that belongs with another.
func Beside(path, suffix string) string {
	return filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+suffix)
}

// Replace gives path new contents. After a crash it holds the old or the new, whole.
func Replace(path string, data []byte, perm fs.FileMode) error {
	dir := filepath.Dir(path)
	f, err := os.CreateTemp(dir, ".jadewar-*.tmp")
	if err != nil {
		return Named(path, err)
	}
	// Some file systems have no permissions to set. The file starts out private.
	_ = f.Chmod(perm)
	if _, err = f.Write(data); err == nil {
		err = f.Sync()
	}
	err = cmp.Or(err, f.Close())
	if err == nil {
		err = rename(f.Name(), path)
	}
	if err != nil {
		_ = os.Remove(f.Name())
		return Named(path, err)
	}
	SyncDir(dir)
	return nil
}

// MakeDir makes a private directory and any missing parents, so that they survive a loss of power.
func MakeDir(dir string) error {
	if info, err := os.Stat(dir); err == nil && info.IsDir() {
		return nil
	}
	parent := filepath.Dir(dir)
	if parent != dir {
		if err := MakeDir(parent); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(dir, PrivateDir); err != nil {
		return Named(dir, err)
	}
	SyncDir(parent)
	return nil
}

// SyncDir writes the entries of a directory to the disk, so that a new or renamed file survives a loss of power.
// It does nothing on Windows and on some network file systems, which cannot do this.
func SyncDir(dir string) {
	if runtime.GOOS == "windows" {
		return
	}
	if d, err := os.Open(dir); err == nil {
		_ = d.Sync()
		_ = d.Close()
	}
}

// rename is os.Rename, tried for a second on Windows, which refuses while a
// reader or a virus scanner has the target open.
func rename(from, to string) error {
	err := os.Rename(from, to)
	for try := 0; err != nil && runtime.GOOS == "windows" && try < 50; try++ {
		time.Sleep(20 * time.Millisecond)
		err = os.Rename(from, to)
	}
	return err
}
