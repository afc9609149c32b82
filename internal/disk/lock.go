package disk

import (
	"errors"
	"io/fs"
	"os"
	"time"

	"github.com/gofrs/flock"
)

// ErrLocked is the error for a file that another program is writing.
var ErrLocked = errors.New("another jadewar has this game open")

// A Lock keeps other programs from writing a file. The system lets go of it when
// its program dies. It is taken on a file beside the real one, which is replaced
// by renaming, and which a lock on Windows would close to readers.
type Lock struct{ flock *flock.Flock }

// TryLock locks path, or fails with ErrLocked.
func TryLock(path string, perm fs.FileMode) (*Lock, error) {
	for {
		f := flock.New(Beside(path, ".lock"), flock.SetPermissions(perm))
		locked, err := f.TryLock()
		if err != nil {
			return nil, Named(path, err)
		}
		if !locked {
			return nil, Named(path, ErrLocked)
		}
		// The last holder may have removed the file between our opening and locking it.
		held, errHeld := f.Stat()
		named, errNamed := os.Stat(f.Path())
		if errHeld == nil && errNamed == nil && os.SameFile(held, named) {
			_ = os.Chmod(f.Path(), perm) // undoes the umask; fails harmlessly on another user's file
			return &Lock{f}, nil
		}
		_ = f.Unlock()
		if errHeld != nil {
			return nil, Named(path, errHeld)
		}
	}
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

// Unlock lets go, and tidies the lock's file away. Where that is not allowed,
// as on Windows or among other users' files, it stays and does no harm.
func (l *Lock) Unlock() {
	_ = os.Remove(l.flock.Path())
	_ = l.flock.Unlock()
}
