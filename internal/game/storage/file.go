package storage

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"reflect"
	"slices"
	"strings"

	"jadewar/internal/base/disk"
	"jadewar/internal/base/i18n"
	"jadewar/internal/base/text"
	"jadewar/internal/game/record"
	"jadewar/table"
)

// editedSuffix ends the name of a copy of what somebody saved over an open game.
const editedSuffix = ".edited"

var errNotAFile = i18n.Errorf("a game is kept in an ordinary file, and this is not one")

// A File is a game file that no other jadewar is writing. An editor still can,
// so the file is checked before each write: see [File.Mend].
type File struct {
	path string
	perm fs.FileMode
	lock *disk.Lock

	contents []byte         // the game, in UTF-8 and whole lines
	rewrite  bool           // the file holds other bytes, so a line cannot just be added
	known    fs.FileInfo    // the file as this program last read or wrote it; nil if there was none
	game     *record.Record // contents, refereed; nil until a step is added
	edits    []string       // the copies that Mend has made
}

// OpenFile reads the game at path, whose lock it takes over. The record is nil
// if the file is missing or empty, and perm is then what it will be made with.
func OpenFile(path string, lock *disk.Lock, perm fs.FileMode) (*File, *record.Record, error) {
	f := &File{path: path, perm: perm, lock: lock}
	data, info, err := f.read()
	var r *record.Record
	if err == nil && len(data) > 0 {
		var whole string
		r, whole, err = record.ParseText(text.Decode(data))
		err = disk.Named(path, err)
		f.adopt(whole, data)
		f.perm = info.Mode().Perm()
	}
	if err != nil {
		lock.Unlock()
		return nil, nil, err
	}
	f.known = info
	return f, r, nil
}

// read returns nothing for a missing file.
func (f *File) read() ([]byte, fs.FileInfo, error) {
	info, err := os.Stat(f.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil, nil
	case err != nil:
		return nil, nil, disk.Named(f.path, err)
	case !info.Mode().IsRegular():
		return nil, nil, disk.Named(f.path, errNotAFile)
	}
	data, err := disk.Read(f.path)
	return data, info, err
}

func (f *File) adopt(whole string, onDisk []byte) {
	if !strings.HasSuffix(whole, "\n") {
		whole += "\n"
	}
	f.contents, f.rewrite = []byte(whole), whole != string(onDisk)
}

// stat returns the file as it now is, or nil.
func (f *File) stat() fs.FileInfo {
	info, _ := os.Stat(f.path)
	return info
}

func sameVersion(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}

// Mend makes sure that the file is still locked, and still holds the game. An
// edit that leaves the game as it is, such as a comment, stays. Any other is
// moved to a file of its own, and the game is put back.
func (f *File) Mend() error {
	if err := f.lock.Renew(); err != nil {
		return err
	}
	if sameVersion(f.stat(), f.known) {
		return nil
	}
	data, info, err := f.read()
	if err != nil {
		return err
	}
	if whole, same := f.sameGame(data); same {
		f.adopt(whole, data)
		f.known = info
		return nil
	}
	if len(data) > 0 {
		if err := f.keepEdit(data); err != nil {
			return err
		}
	}
	return f.replace(f.contents)
}

func (f *File) sameGame(data []byte) (whole string, same bool) {
	theirs, whole, errTheirs := record.ParseText(text.Decode(data))
	ours, _, errOurs := record.ParseText(string(f.contents))
	return whole, errTheirs == nil && errOurs == nil && slices.Equal(theirs.Steps, ours.Steps) &&
		theirs.Sitting.Layouts() == ours.Sitting.Layouts() && reflect.DeepEqual(theirs.Sitting.Setup, ours.Sitting.Setup)
}

func (f *File) keepEdit(data []byte) error {
	for number := 1; ; number++ {
		path := fmt.Sprintf("%s.%d%s", f.path, number, editedSuffix)
		if old, err := disk.Read(path); err == nil && !slices.Equal(old, data) {
			continue
		}
		if err := disk.Replace(path, data, f.perm); err != nil {
			return err
		}
		if !slices.Contains(f.edits, path) {
			f.edits = append(f.edits, path)
		}
		return nil
	}
}

func (f *File) replace(contents []byte) error {
	if err := disk.Replace(f.path, contents, f.perm); err != nil {
		return err
	}
	f.contents, f.rewrite, f.known = contents, false, f.stat()
	return nil
}

// Write replaces all that the file holds.
func (f *File) Write(contents string) error {
	if err := f.Mend(); err != nil {
		return err
	}
	f.game = nil
	return f.replace([]byte(contents))
}

// result returns the comment to write after some steps, if they end the game.
func (f *File) result(steps []table.Step) string {
	if f.game == nil {
		f.game, _, _ = record.ParseText(string(f.contents))
	}
	for _, step := range steps {
		if f.game == nil || f.game.Match == nil || f.game.Take(step) != nil {
			return ""
		}
	}
	return f.game.Result()
}

// over reports whether the steps that were last added have ended the game.
func (f *File) over() bool { return f.game != nil && f.game.Match != nil && f.game.Result() != "" }

// Append adds steps, and returns once they are on the disk. If it fails, the file holds what it did.
func (f *File) Append(setup table.Setup, steps []table.Step) error {
	if err := f.Mend(); err != nil || len(steps) == 0 {
		return err
	}
	err := f.add(record.Lines(setup, steps)+f.result(steps), slices.ContainsFunc(steps, func(s table.Step) bool { return s.Verb == table.Surrender }))
	if err != nil {
		f.game = nil
	}
	return err
}

// add writes lines at the end. A surrender is never left half written: cut short before its seat, it would read as that of the seat on turn.
func (f *File) add(lines string, surrenders bool) error {
	size := int64(len(f.contents))
	longer := append(f.contents, lines...) //nolint:gocritic // f.contents takes it only once it is written
	if len(longer) > disk.MaxSize {
		return disk.Named(f.path, disk.ErrTooBig)
	}
	// Opening the file first keeps a rewrite from getting round its being read-only.
	out, err := os.OpenFile(f.path, os.O_WRONLY, 0)
	if err != nil {
		return disk.Named(f.path, err)
	}
	if info, err := out.Stat(); f.rewrite || surrenders || err != nil || !sameVersion(info, f.known) {
		_ = out.Close()
		return f.replace(longer)
	}
	defer func() { _ = out.Close() }()
	if _, err = out.WriteAt(longer[size:], size); err == nil {
		err = out.Sync()
	}
	if err == nil {
		f.contents = longer
	} else {
		f.rewrite = out.Truncate(size) != nil
	}
	f.known, _ = out.Stat()
	return disk.Named(f.path, err)
}

// Close lets other programs write the file.
func (f *File) Close() { f.lock.Unlock() }
