package storage

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"jadewar/internal/base/crash"
	"jadewar/internal/base/disk"
	"jadewar/internal/record"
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
	files = slices.DeleteFunc(files, func(f fs.DirEntry) bool {
		return f.IsDir() || strings.HasPrefix(f.Name(), ".") || strings.HasSuffix(f.Name(), editedSuffix)
	})
	entries := make([]Entry, len(files))
	var readers sync.WaitGroup
	for first, stride := 0, runtime.GOMAXPROCS(0); first < stride; first++ {
		readers.Go(func() {
			for i := first; i < len(files); i += stride {
				entries[i] = ReadEntry(filepath.Join(dir, files[i].Name()))
			}
		})
	}
	readers.Wait()
	slices.SortStableFunc(entries, func(a, b Entry) int { return b.Changed.Compare(a.Changed) })
	return entries, nil
}

// ReadEntry referees one game.
func ReadEntry(path string) Entry {
	e := Entry{Path: path}
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		e.Err = disk.Named(path, errNotAFile)
		return e
	}
	e.Changed = info.ModTime()
	bug := crash.Catch(func() {
		r, err := record.Read(path)
		e.Err = err
		if err == nil {
			e.State = r.State(table.Onlooker)
		}
	})
	e.Err = cmp.Or(disk.Named(path, bug), e.Err)
	return e
}

// A Summary is what the private file beside a game says of its sitting.
type Summary struct {
	Changed time.Time // zero if there is no private file
	Going   bool      // the sitting was at this game when its program stopped, or still is
	Hosting *Hosting
}

// Summarise reads the private file beside a game, if there is one.
func Summarise(path string) Summary {
	path = privatePath(resolve(path))
	info, errStat := os.Stat(path)
	data, errRead := disk.Read(path)
	var p private
	if err := cmp.Or(errStat, errRead, json.Unmarshal(data, &p)); err != nil {
		return Summary{}
	}
	return Summary{info.ModTime(), p.Going, p.Hosting}
}
