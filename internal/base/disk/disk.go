// Package disk reads, writes and locks files in such a way that a crash, a full disk or a second running program
// loses no data. Start with [WriteAtomic] and [Lock].
package disk

import (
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

// These are the permissions of files and directories that only their owner may read.
const (
	PrivateFile fs.FileMode = 0o600
	PrivateDir  fs.FileMode = 0o700
)

const megabyte = 1 << 20

// MaxSize is the size in bytes of the largest file that [Read] accepts.
const MaxSize = 16 * megabyte

// ErrTooBig means that a file is larger than [MaxSize].
var ErrTooBig = i18n.Errorf("the file is larger than the limit of %d MB", MaxSize/megabyte)

// Read returns the contents of a file of at most [MaxSize] bytes. Its errors start with the path.
func Read(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, WithPath(path, err)
	}
	defer func() { _ = f.Close() }()
	if info, err := f.Stat(); err == nil && info.Size() > MaxSize {
		return nil, WithPath(path, ErrTooBig)
	}
	// Pipes and devices report no size, so the limit is also applied while reading.
	data, err := io.ReadAll(io.LimitReader(f, MaxSize+1))
	if err != nil {
		return nil, WithPath(path, err)
	}
	if len(data) > MaxSize {
		return nil, WithPath(path, ErrTooBig)
	}
	return data, nil
}

// WithPath wraps err so that it reads "path: cause". It drops the name of the system call and any other path, such as
// that of a temporary file, because they would only confuse the user. It returns nil if err is nil.
func WithPath(path string, err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	} else if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkErr.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}

// SidecarPath returns the path of a hidden sidecar file. For "dir/game.txt" and ".lock" it returns
// "dir/.game.txt.lock".
func SidecarPath(path, suffix string) string {
	return filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+suffix)
}

// WriteAtomic writes a file atomically, by writing a temporary file and renaming it. After a crash the file has either
// all of its old contents or all of its new ones.
func WriteAtomic(path string, data []byte, perm fs.FileMode) error {
	dir := filepath.Dir(path)
	temp, err := os.CreateTemp(dir, ".jadewar-*.tmp")
	if err != nil {
		return WithPath(path, err)
	}
	// Some file systems have no permissions. Ignoring a failure is safe, because the file is created private.
	_ = temp.Chmod(perm)
	if err := writeAndRename(temp, data, path); err != nil {
		_ = os.Remove(temp.Name())
		return WithPath(path, err)
	}
	SyncDir(dir)
	return nil
}

// writeAndRename writes data to temp, syncs it and renames it to path. It always closes temp.
func writeAndRename(temp *os.File, data []byte, path string) error {
	if _, err := temp.Write(data); err != nil {
		_ = temp.Close()
		return err
	}
	if err := temp.Sync(); err != nil {
		_ = temp.Close()
		return err
	}
	if err := temp.Close(); err != nil {
		return err
	}
	return renameWithRetry(temp.Name(), path)
}

// renameWithRetry renames a file. On Windows it retries for a second, because a rename fails there while a reader
// or a virus scanner has the target open.
func renameWithRetry(from, to string) error {
	const (
		maxRetries = 50
		retryDelay = 20 * time.Millisecond
	)
	for retries := 0; ; retries++ {
		err := os.Rename(from, to)
		if err == nil || runtime.GOOS != "windows" || retries == maxRetries {
			return err
		}
		time.Sleep(retryDelay)
	}
}

// MakeDir creates a private directory and any missing parents, and syncs them so that they survive a loss of power.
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
		return WithPath(dir, err)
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
	f, err := os.Open(dir)
	if err != nil {
		return
	}
	_ = f.Sync()
	_ = f.Close()
}
