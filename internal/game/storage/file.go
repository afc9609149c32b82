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

// editedSuffix ends the name of a file that holds somebody's edit of a game that was open at the time.
const editedSuffix = ".edited"

var errNotAFile = i18n.Errorf("a game is kept in an ordinary file, and this is not one")

// A File is a game file that is locked against other jadewar processes. A text editor can still change it, so every
// write first calls [File.Repair]. A File is not safe for concurrent use.
type File struct {
	path string
	perm fs.FileMode
	lock *disk.Lock

	// contents is the text of the game, in UTF-8 and ending in a newline.
	contents []byte
	// needsRewrite is set if the bytes on the disk differ from contents, so that a line cannot simply be appended.
	needsRewrite bool
	// version describes the file as this program last read or wrote it. It is nil if there was no file.
	version fs.FileInfo
	// game is the parsed form of contents. It is nil until a step is appended.
	game *record.Record
	// editedCopies lists the files in which Repair has saved other people's edits.
	editedCopies []string
}

// OpenFile reads the game at path. It takes ownership of the lock, and releases it if it fails.
// If the file is missing or empty, the record is nil, and the file will be written with the permissions in perm.
func OpenFile(path string, lock *disk.Lock, perm fs.FileMode) (*File, *record.Record, error) {
	f := &File{path: path, perm: perm, lock: lock}
	data, info, err := f.read()
	if err != nil {
		lock.Unlock()
		return nil, nil, err
	}
	f.version = info
	if len(data) == 0 {
		return f, nil, nil
	}
	r, contents, err := record.ParseText(text.Decode(data))
	if err != nil {
		lock.Unlock()
		return nil, nil, disk.WithPath(path, err)
	}
	f.setContents(contents, data)
	f.perm = info.Mode().Perm()
	return f, r, nil
}

// read returns the file's bytes and information. For a missing file it returns nil for both, and no error.
func (f *File) read() ([]byte, fs.FileInfo, error) {
	info, err := os.Stat(f.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil, nil
	case err != nil:
		return nil, nil, disk.WithPath(f.path, err)
	case !info.Mode().IsRegular():
		return nil, nil, disk.WithPath(f.path, errNotAFile)
	}
	data, err := disk.Read(f.path)
	return data, info, err
}

func (f *File) setContents(contents string, onDisk []byte) {
	if !strings.HasSuffix(contents, "\n") {
		contents += "\n"
	}
	f.contents = []byte(contents)
	f.needsRewrite = contents != string(onDisk)
}

// stat returns the file's current information, or nil if that cannot be read.
func (f *File) stat() fs.FileInfo {
	info, _ := os.Stat(f.path)
	return info
}

// sameVersion reports whether a and b describe the same file, with no sign of a change. Nil stands for a missing file.
func sameVersion(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}

// Repair makes sure that the file is still locked, and still holds the game. It accepts an edit that does not change
// the game, such as a new comment. It saves any other edit in a separate file, and restores the game.
func (f *File) Repair() error {
	if err := f.lock.Renew(); err != nil {
		return err
	}
	if sameVersion(f.stat(), f.version) {
		return nil
	}
	data, info, err := f.read()
	if err != nil {
		return err
	}
	if contents, same := f.sameGame(data); same {
		f.setContents(contents, data)
		f.version = info
		return nil
	}
	if len(data) > 0 {
		if err := f.saveEditedCopy(data); err != nil {
			return err
		}
	}
	return f.replace(f.contents)
}

// sameGame reports whether data has the same set-up, layouts and steps as the file's game, and returns its text.
func (f *File) sameGame(data []byte) (contents string, same bool) {
	edited, contents, err := record.ParseText(text.Decode(data))
	if err != nil {
		return "", false
	}
	original, _, err := record.ParseText(string(f.contents))
	if err != nil {
		return "", false
	}
	same = slices.Equal(edited.Steps, original.Steps) &&
		edited.Sitting.Layouts() == original.Sitting.Layouts() &&
		reflect.DeepEqual(edited.Sitting.Setup, original.Sitting.Setup)
	return contents, same
}

// saveEditedCopy saves an edit under the first numbered name that does not hold a different edit.
func (f *File) saveEditedCopy(data []byte) error {
	for number := 1; ; number++ {
		path := fmt.Sprintf("%s.%d%s", f.path, number, editedSuffix)
		if old, err := disk.Read(path); err == nil && !slices.Equal(old, data) {
			continue
		}
		if err := disk.WriteAtomic(path, data, f.perm); err != nil {
			return err
		}
		if !slices.Contains(f.editedCopies, path) {
			f.editedCopies = append(f.editedCopies, path)
		}
		return nil
	}
}

func (f *File) replace(contents []byte) error {
	if err := disk.WriteAtomic(f.path, contents, f.perm); err != nil {
		return err
	}
	f.contents = contents
	f.needsRewrite = false
	f.version = f.stat()
	return nil
}

// Write replaces the contents of the file.
func (f *File) Write(contents string) error {
	if err := f.Repair(); err != nil {
		return err
	}
	f.game = nil
	return f.replace([]byte(contents))
}

// applySteps applies steps to f.game. It returns the comment that states the result if they end the game, or else "".
func (f *File) applySteps(steps []table.Step) (resultComment string) {
	if f.game == nil {
		f.game, _, _ = record.ParseText(string(f.contents))
	}
	if f.game == nil || f.game.Match == nil {
		return ""
	}
	for _, step := range steps {
		if err := f.game.Apply(step); err != nil {
			return ""
		}
	}
	return f.game.ResultComment()
}

// isOver reports whether the steps that were last added have ended the game.
func (f *File) isOver() bool {
	return f.game != nil && f.game.Match != nil && f.game.ResultComment() != ""
}

// Append adds steps to the game, and returns once they are on the disk. If it fails, the game is unchanged.
func (f *File) Append(setup table.Setup, steps []table.Step) error {
	if err := f.Repair(); err != nil {
		return err
	}
	if len(steps) == 0 {
		return nil
	}
	resultComment := f.applySteps(steps)
	// A surrender must be written atomically. If its line were cut off before the seat number, it would be read as the
	// surrender of the seat on turn.
	atomic := slices.ContainsFunc(steps, func(s table.Step) bool { return s.Verb == table.Surrender })
	if err := f.appendLines(record.FormatSteps(setup, steps)+resultComment, atomic); err != nil {
		f.game = nil
		return err
	}
	return nil
}

// appendLines adds lines to the end of the file. If atomic is set, it replaces the whole file to do so.
func (f *File) appendLines(lines string, atomic bool) error {
	oldSize := int64(len(f.contents))
	contents := append(f.contents, lines...) //nolint:gocritic // f.contents changes only after a successful write.
	if len(contents) > disk.MaxSize {
		return disk.WithPath(f.path, disk.ErrTooBig)
	}
	// The file is opened even if it will be replaced, because replacing it would succeed on a read-only file.
	out, err := os.OpenFile(f.path, os.O_WRONLY, 0)
	if err != nil {
		return disk.WithPath(f.path, err)
	}
	info, err := out.Stat()
	mayHaveChanged := err != nil || !sameVersion(info, f.version)
	if f.needsRewrite || atomic || mayHaveChanged {
		_ = out.Close()
		return f.replace(contents)
	}
	defer func() { _ = out.Close() }()
	err = writeAndSync(out, contents[oldSize:], oldSize)
	if err != nil {
		truncateErr := out.Truncate(oldSize)
		f.needsRewrite = truncateErr != nil
	} else {
		f.contents = contents
	}
	f.version, _ = out.Stat()
	return disk.WithPath(f.path, err)
}

func writeAndSync(file *os.File, data []byte, offset int64) error {
	if _, err := file.WriteAt(data, offset); err != nil {
		return err
	}
	return file.Sync()
}

// Close releases the lock, so that other programs can write the file.
func (f *File) Close() { f.lock.Unlock() }
