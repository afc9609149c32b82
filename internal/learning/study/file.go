package study

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"jadewar/internal/profile/notebook"
)

// Folder is where studies are kept in a notebook.
const Folder = "studies"

// A File is the page of a notebook that a study saves itself to. It gets a name at the first change.
type File struct {
	Notebook notebook.Notebook
	Path     string // as the notebook gave it, once something has been written

	name    string
	held    []byte // what the page should hold
	changes int
}

// Adopt makes the page that a study was read from its own, unless somebody has edited that in a way that saving would undo.
func (f *File) Adopt(s *Study, name string) {
	if page, err := f.Notebook.Read(name); err == nil && string(page) == s.Text() {
		f.name, f.held = name, page
	}
}

// Save writes a study if it has changed. If anything else has written to its page meanwhile, that is left, and it takes a new one.
func (f *File) Save(s *Study, now time.Time) error {
	if s.changes == f.changes {
		return nil
	}
	if page, _ := f.Notebook.Read(f.name); f.name == "" || !bytes.Equal(page, f.held) {
		name, err := f.unused(now.Format("2006-01-02-150405-") + s.record.Sitting.Setup.Game)
		if err != nil {
			return err
		}
		f.name, f.held = name, nil
	}
	page := []byte(s.Text())
	path, err := f.Notebook.Write(f.name, page)
	if err == nil {
		f.Path, f.held, f.changes = path, page, s.changes
	}
	return err
}

func (f *File) unused(stem string) (string, error) {
	for number, name := 2, Folder+"/"+stem+".txt"; ; number++ {
		if _, err := f.Notebook.Read(name); errors.Is(err, fs.ErrNotExist) {
			return name, nil
		} else if err != nil {
			return "", err
		}
		name = fmt.Sprintf("%s/%s-%d.txt", Folder, stem, number)
	}
}
