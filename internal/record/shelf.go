package record

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"jadewar/internal/disk"
	"jadewar/table"
)

// An Entry is a game file in a directory.
type Entry struct {
	Path    string
	Changed time.Time
	State   *table.State // as an onlooker sees it; nil if there is an Err
	Err     error
}

// List referees every game in dir, and returns them with the latest first.
func List(dir string) ([]Entry, error) {
	files, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, disk.Named(dir, err)
	}
	files = slices.DeleteFunc(files, func(f fs.DirEntry) bool { return f.IsDir() || strings.HasPrefix(f.Name(), ".") })
	entries := make([]Entry, len(files))
	var readers sync.WaitGroup
	for first, stride := 0, runtime.GOMAXPROCS(0); first < stride; first++ {
		readers.Go(func() {
			for i := first; i < len(files); i += stride {
				entries[i] = entry(filepath.Join(dir, files[i].Name()))
			}
		})
	}
	readers.Wait()
	slices.SortStableFunc(entries, func(a, b Entry) int { return b.Changed.Compare(a.Changed) })
	return entries, nil
}

func entry(path string) Entry {
	e := Entry{Path: path}
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		e.Err = disk.Named(path, errNotAFile)
		return e
	}
	r, err := Read(path)
	if e.Changed, e.Err = info.ModTime(), err; err == nil {
		e.State = r.State(table.Onlooker)
	}
	return e
}
