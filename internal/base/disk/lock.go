package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"time"

	"jadewar/internal/base/i18n"

	"github.com/gofrs/flock"
)

// ErrLocked is the error for a file that another program is writing.
var ErrLocked = i18n.Errorf("another jadewar has this game open")

// A Lock keeps other programs from writing a file. The system lets go of it when
// its program dies. It is taken on a file beside the real one, which is replaced
// by renaming, and which a lock on Windows would close to readers.
type Lock struct {
	path  string
	perm  fs.FileMode
	flock *flock.Flock
}

// TryLock locks path, or fails with ErrLocked.
func TryLock(path string, perm fs.FileMode) (*Lock, error) {
	for {
		l := &Lock{path, perm, flock.New(Beside(path, ".lock"), flock.SetPermissions(perm))}
		locked, err := l.flock.TryLock()
		if err != nil && !beingRemoved(err) {
			return nil, Named(path, err)
		}
		if !locked {
			return nil, Named(path, ErrLocked)
		}
		// The last holder may have removed the file between our opening and locking it.
		inPlace, err := l.inPlace()
		if inPlace {
			_ = os.Chmod(l.flock.Path(), perm) // undoes the umask; fails harmlessly on another user's file
			return l, nil
		}
		_ = l.flock.Unlock()
		if err != nil {
			return nil, Named(path, err)
		}
	}
}

// beingRemoved reports whether Windows has refused to open a lock's file because its last holder is removing it.
func beingRemoved(err error) bool {
	const sharingViolation, deletePending = syscall.Errno(32), syscall.Errno(303)
	return runtime.GOOS == "windows" && (errors.Is(err, sharingViolation) || errors.Is(err, deletePending))
}

// inPlace reports whether the locked file is still the one that another program would try to lock.
func (l *Lock) inPlace() (bool, error) {
	held, err := l.flock.Stat()
	if err != nil {
		return false, err
	}
	named, err := os.Stat(l.flock.Path())
	return err == nil && os.SameFile(held, named), nil
}

// Renew takes the lock again if its file has been removed. It fails with ErrLocked if another program was quicker.
func (l *Lock) Renew() error {
	if inPlace, _ := l.inPlace(); inPlace {
		return nil
	}
	next, err := TryLock(l.path, l.perm)
	if err != nil {
		return err
	}
	_ = l.flock.Unlock()
	*l = *next
	return nil
}

// IsLocked reports whether some program has path locked just now.
func IsLocked(path string) bool {
	lock, err := TryLock(path, PrivateFile)
	if err == nil {
		lock.Unlock()
	}
	return errors.Is(err, ErrLocked)
}

// WaitLock locks path, waiting up to five seconds for another program to finish with it.
func WaitLock(path string, perm fs.FileMode) (*Lock, error) {
	lock, err := TryLock(path, perm)
	for try := 0; errors.Is(err, ErrLocked) && try < 500; try++ {
		time.Sleep(10 * time.Millisecond)
		lock, err = TryLock(path, perm)
	}
	return lock, err
}

// WaitPrivateLock is WaitLock for a private file, whose directory it makes if need be.
func WaitPrivateLock(path string) (*Lock, error) {
	if err := os.MkdirAll(filepath.Dir(path), PrivateDir); err != nil {
		return nil, Named(path, err)
	}
	return WaitLock(path, PrivateFile)
}

// Unlock lets go, and removes the lock's file. Where that is not allowed, as
// among other users' files, it stays and does no harm.
func (l *Lock) Unlock() {
	if runtime.GOOS == "windows" {
		// Windows removes no file that anyone has open, so not one that another program has just locked.
		_ = l.flock.Unlock()
		_ = os.Remove(l.flock.Path())
		return
	}
	if inPlace, _ := l.inPlace(); inPlace {
		_ = os.Remove(l.flock.Path())
	}
	_ = l.flock.Unlock()
}
