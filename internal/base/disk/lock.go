package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"jadewar/internal/base/i18n"
)

// ErrLocked means that another program holds the lock on a file.
var ErrLocked = i18n.Errorf("another jadewar has this game open")

// A Lock is an advisory lock that stops other jadewar programs from writing a file. The operating system releases
// it if the program dies.
//
// The lock is taken on a separate, hidden lock file. The data file itself cannot be used, because [WriteAtomic] swaps
// it for a new file, and because on Windows a locked file cannot be read.
type Lock struct {
	path  string // The path of the data file.
	perm  fs.FileMode
	flock *flock.Flock
}

// TryLock locks path without waiting. It fails with [ErrLocked] if another program holds the lock.
func TryLock(path string, perm fs.FileMode) (*Lock, error) {
	for {
		l := &Lock{path: path, perm: perm, flock: flock.New(SidecarPath(path, ".lock"), flock.SetPermissions(perm))}
		locked, err := l.flock.TryLock()
		if err != nil && !isBeingRemoved(err) {
			return nil, WithPath(path, err)
		}
		if !locked { // A lock file that is being removed also counts as locked by another program.
			return nil, WithPath(path, ErrLocked)
		}
		// The previous holder may have removed the lock file after it was opened here and before it was locked.
		// The lock then protects nothing, so the loop tries again.
		valid, err := l.isValid()
		if valid {
			// This undoes the umask. It fails harmlessly if the lock file belongs to another user.
			_ = os.Chmod(l.flock.Path(), perm)
			return l, nil
		}
		_ = l.flock.Unlock()
		if err != nil {
			return nil, WithPath(path, err)
		}
	}
}

// WaitLock locks path. It waits up to five seconds for another program to release the lock.
func WaitLock(path string, perm fs.FileMode) (*Lock, error) {
	const (
		maxRetries = 500
		retryDelay = 10 * time.Millisecond
	)
	for retries := 0; ; retries++ {
		lock, err := TryLock(path, perm)
		if !errors.Is(err, ErrLocked) || retries == maxRetries {
			return lock, err
		}
		time.Sleep(retryDelay)
	}
}

// WaitPrivateLock creates the directory of a private file if it is missing, and then locks the file. It waits up to
// five seconds for another program to release the lock.
func WaitPrivateLock(path string) (*Lock, error) {
	if err := os.MkdirAll(filepath.Dir(path), PrivateDir); err != nil {
		return nil, WithPath(path, err)
	}
	return WaitLock(path, PrivateFile)
}

// IsLocked reports whether any program holds the lock on path at this moment.
func IsLocked(path string) bool {
	lock, err := TryLock(path, PrivateFile)
	if err != nil {
		return errors.Is(err, ErrLocked)
	}
	lock.Unlock()
	return false
}

// Renew takes the lock again if the lock file has been removed. It fails with [ErrLocked] if another program has
// taken the lock in the meantime.
func (l *Lock) Renew() error {
	if valid, _ := l.isValid(); valid {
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

// Unlock releases the lock and removes the lock file. A lock file that cannot be removed, for example because it
// belongs to another user, does no harm.
func (l *Lock) Unlock() {
	if runtime.GOOS == "windows" {
		// Windows does not remove an open file, so the file must be closed first. For the same reason, this cannot
		// remove a file that another program has just locked.
		_ = l.flock.Unlock()
		_ = os.Remove(l.flock.Path())
		return
	}
	if valid, _ := l.isValid(); valid {
		_ = os.Remove(l.flock.Path())
	}
	_ = l.flock.Unlock()
}

// isValid reports whether the file that l has locked is still the one that another program would try to lock.
func (l *Lock) isValid() (bool, error) {
	locked, err := l.flock.Stat()
	if err != nil {
		return false, err
	}
	current, err := os.Stat(l.flock.Path())
	return err == nil && os.SameFile(locked, current), nil
}

// isBeingRemoved reports whether Windows refused to open a lock file because its previous holder is removing it.
func isBeingRemoved(err error) bool {
	const (
		errSharingViolation = syscall.Errno(32)
		errDeletePending    = syscall.Errno(303)
	)
	return runtime.GOOS == "windows" && (errors.Is(err, errSharingViolation) || errors.Is(err, errDeletePending))
}
