// Package notebook keeps what the screens make by themselves: studies, reviews and progress in the lessons.
package notebook

import (
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"jadewar/internal/base/disk"
)

// A Notebook keeps pages by name. A name is a relative path, with slashes.
type Notebook interface {
	// Read fails with fs.ErrNotExist for a page that has not been written.
	Read(name string) ([]byte, error)
	// Write returns where the player can find the page, or "".
	Write(name string, page []byte) (path string, err error)
}

// A Dir is a Notebook that keeps each page in a file below it.
type Dir string

func (d Dir) path(name string) string { return filepath.Join(string(d), filepath.FromSlash(name)) }

// Read implements [Notebook].
func (d Dir) Read(name string) ([]byte, error) { return disk.Read(d.path(name)) }

// Write implements [Notebook].
func (d Dir) Write(name string, page []byte) (string, error) {
	path := d.path(name)
	if len(page) > disk.MaxSize {
		return "", disk.Named(path, disk.ErrTooBig)
	}
	if err := os.MkdirAll(filepath.Dir(path), disk.PrivateDir); err != nil {
		return "", disk.Named(path, err)
	}
	return path, disk.Replace(path, page, disk.PrivateFile)
}

// Memory is a Notebook that lasts as long as it does. The zero value is empty.
type Memory struct {
	lock  sync.Mutex
	pages map[string][]byte
}

// Read implements [Notebook].
func (m *Memory) Read(name string) ([]byte, error) {
	m.lock.Lock()
	defer m.lock.Unlock()
	if page, found := m.pages[name]; found {
		return page, nil
	}
	return nil, fs.ErrNotExist
}

// Write implements [Notebook].
func (m *Memory) Write(name string, page []byte) (string, error) {
	m.lock.Lock()
	defer m.lock.Unlock()
	if m.pages == nil {
		m.pages = map[string][]byte{}
	}
	m.pages[name] = page
	return "", nil
}
