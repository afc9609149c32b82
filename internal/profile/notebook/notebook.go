// Package notebook is a small key-value store for the documents that the screens save: studies, reviews and progress
// in the lessons. The screens use the [Notebook] interface, so they need not know where the documents are stored.
package notebook

import (
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"jadewar/internal/base/disk"
)

// A Notebook stores documents, called pages, by name. A name is a relative path with forward slashes.
type Notebook interface {
	// Read returns a page. It fails with [fs.ErrNotExist] if the page has never been written.
	Read(name string) ([]byte, error)
	// Write creates or replaces a page. It returns the path of the page's file, or "" if the user cannot open one.
	Write(name string, page []byte) (path string, err error)
}

// A Dir is a Notebook that stores each page as a private file under a directory.
type Dir string

func (d Dir) path(name string) string { return filepath.Join(string(d), filepath.FromSlash(name)) }

// Read implements [Notebook].
func (d Dir) Read(name string) ([]byte, error) { return disk.Read(d.path(name)) }

// Write implements [Notebook]. It refuses a page that would be too large to read back.
func (d Dir) Write(name string, page []byte) (string, error) {
	path := d.path(name)
	if len(page) > disk.MaxSize {
		return "", disk.WithPath(path, disk.ErrTooBig)
	}
	if err := os.MkdirAll(filepath.Dir(path), disk.PrivateDir); err != nil {
		return "", disk.WithPath(path, err)
	}
	return path, disk.WriteAtomic(path, page, disk.PrivateFile)
}

// Memory is a Notebook that stores its pages only in memory. The zero value is empty and ready to use.
type Memory struct {
	mu    sync.Mutex
	pages map[string][]byte
}

// Read implements [Notebook].
func (m *Memory) Read(name string) ([]byte, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	page, found := m.pages[name]
	if !found {
		return nil, fs.ErrNotExist
	}
	return page, nil
}

// Write implements [Notebook].
func (m *Memory) Write(name string, page []byte) (string, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.pages == nil {
		m.pages = map[string][]byte{}
	}
	m.pages[name] = page
	return "", nil
}
