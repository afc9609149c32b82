package disk

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestALockIsOneProgramsAndLeavesNothingBehind(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "game.txt")
	lock, err := TryLock(path, PrivateFile)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := TryLock(path, PrivateFile); !errors.Is(err, ErrLocked) {
		t.Errorf("a second lock gives %v", err)
	}
	err = errors.Join(WriteAtomic(path, []byte("old"), PrivateFile), WriteAtomic(path, []byte("new"), PrivateFile))
	lock.Unlock()
	data, _ := Read(path)
	if files, _ := os.ReadDir(dir); err != nil || string(data) != "new" || IsLocked(path) || len(files) != 1 {
		t.Errorf("%v: the file holds %q, among %v", err, data, files)
	}
}

func TestAFilePastTheLimitIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "huge")
	if err := errors.Join(os.WriteFile(path, nil, PrivateFile), os.Truncate(path, MaxSize+1)); err != nil {
		t.Fatal(err)
	}
	if _, err := Read(path); !errors.Is(err, ErrTooBig) {
		t.Errorf("got %v", err)
	}
}
