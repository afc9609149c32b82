package record

import (
	"errors"
	"io/fs"
	"os"
	"strings"

	"jadewar/internal/disk"
	"jadewar/internal/text"
	"jadewar/table"
)

var errNotAFile = errors.New("a game is kept in an ordinary file, and this is not one")

// A File is a game file that this program alone is writing.
type File struct {
	path string
	perm fs.FileMode
	lock *disk.Lock
	size int64 // of the part that counts
	// untidy is what the file must be rewritten as before a line is added: the
	// same text in UTF-8, ending in a whole line. It is empty if that is so already.
	untidy string
}

// OpenFile reads the game at path, whose lock it takes over. The record is nil
// if the file is missing or empty, and perm is then what it will be made with.
func OpenFile(path string, lock *disk.Lock, perm fs.FileMode) (*File, *Record, error) {
	f := &File{path: path, perm: perm, lock: lock}
	r, err := f.load()
	if err != nil {
		f.Close()
		return nil, nil, err
	}
	return f, r, nil
}

func (f *File) load() (*Record, error) {
	info, err := os.Stat(f.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err == nil && !info.Mode().IsRegular() {
		return nil, disk.Named(f.path, errNotAFile)
	}
	data, err := disk.Read(f.path)
	if err != nil || len(data) == 0 {
		return nil, err
	}
	r, whole, err := parseText(text.Decode(data))
	if err != nil {
		return nil, disk.Named(f.path, err)
	}
	if !strings.HasSuffix(whole, "\n") {
		whole += "\n"
	}
	if f.size, f.perm = int64(len(data)), info.Mode().Perm(); whole != string(data) {
		f.untidy = whole
	}
	return r, nil
}

// Write replaces all that the file holds.
func (f *File) Write(contents string) error {
	if err := disk.Replace(f.path, []byte(contents), f.perm); err != nil {
		return err
	}
	f.size, f.untidy = int64(len(contents)), ""
	return nil
}

// Append adds steps, and returns once they are on the disk. If it fails, the file holds what it did.
func (f *File) Append(setup table.Setup, steps []table.Step) error {
	out, err := os.OpenFile(f.path, os.O_WRONLY, 0)
	if err != nil {
		return disk.Named(f.path, err)
	}
	added := lines(setup, steps)
	if f.untidy != "" {
		_ = out.Close()
		return f.Write(f.untidy + added)
	}
	defer func() { _ = out.Close() }()
	if f.size+int64(len(added)) > disk.MaxSize {
		return disk.Named(f.path, disk.ErrTooBig)
	}
	if info, err := out.Stat(); err == nil && info.Size() > f.size {
		// An earlier failure could not be undone at the time.
		if err := out.Truncate(f.size); err != nil {
			return disk.Named(f.path, err)
		}
	}
	if _, err = out.WriteAt([]byte(added), f.size); err == nil {
		err = out.Sync()
	}
	if err != nil {
		_ = out.Truncate(f.size)
		return disk.Named(f.path, err)
	}
	f.size += int64(len(added))
	return nil
}

// Close lets other programs write the file.
func (f *File) Close() { f.lock.Unlock() }
