package study

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"jadewar/internal/profile/notebook"
)

// Folder is the folder of a notebook in which studies are saved.
const Folder = "studies"

// A File saves a study to a notebook. It chooses a file name when it first has a change to save.
type File struct {
	Notebook notebook.Notebook
	Path     string // The path that the notebook reported for the last save, or "" before the first.

	name         string // The file's name in the notebook, or "" if it has none yet.
	contents     []byte // What the file held when it was last read or written.
	savedChanges int    // The value of [Study.Changes] at the last save.
}

// Adopt makes later saves overwrite the file that s was read from. It does nothing if the file differs from
// what Save would write, because saving would then lose somebody's own edits.
func (f *File) Adopt(s *Study, name string) {
	contents, err := f.Notebook.Read(name)
	if err == nil && string(contents) == s.Text() {
		f.name = name
		f.contents = contents
	}
}

// Save writes the study if it has changed since the last save.
// If another program has changed the file meanwhile, Save leaves that file alone and starts a new one.
func (f *File) Save(s *Study, now time.Time) error {
	if s.changes == f.savedChanges {
		return nil
	}
	current, _ := f.Notebook.Read(f.name) // A file that cannot be read counts as changed.
	if f.name == "" || !bytes.Equal(current, f.contents) {
		name, err := f.unusedName(now.Format("2006-01-02-150405-") + s.record.Sitting.Setup.Game)
		if err != nil {
			return err
		}
		f.name = name
		f.contents = nil
	}
	contents := []byte(s.Text())
	path, err := f.Notebook.Write(f.name, contents)
	if err != nil {
		return err
	}
	f.Path = path
	f.contents = contents
	f.savedChanges = s.changes
	return nil
}

// unusedName returns the first of stem.txt, stem-2.txt, stem-3.txt and so on that does not exist in Folder.
func (f *File) unusedName(stem string) (string, error) {
	name := Folder + "/" + stem + ".txt"
	for number := 2; ; number++ {
		_, err := f.Notebook.Read(name)
		if errors.Is(err, fs.ErrNotExist) {
			return name, nil
		}
		if err != nil {
			return "", err
		}
		name = fmt.Sprintf("%s/%s-%d.txt", Folder, stem, number)
	}
}
