package notebook

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"jadewar/internal/base/disk"
)

func TestEachPageHoldsWhatWasLastWrittenToIt(t *testing.T) {
	for _, book := range []Notebook{Dir(filepath.Join(t.TempDir(), "new")), new(Memory)} {
		if _, err := book.Read("studies/a.txt"); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%T: a page that was never written gives %v", book, err)
		}
		for _, w := range [][2]string{
			{"studies/a.txt", "the first draft"},
			{"a.txt", "other"},
			{"studies/a.txt", "last"},
		} {
			if _, err := book.Write(w[0], []byte(w[1])); err != nil {
				t.Fatal(err)
			}
		}
		for name, want := range map[string]string{"studies/a.txt": "last", "a.txt": "other"} {
			if page, err := book.Read(name); err != nil || string(page) != want {
				t.Errorf("%T: %s holds %q, %v; want %q", book, name, page, err, want)
			}
		}
	}
}

// A study of a war holds every rank.
func TestAPageIsAPrivateFile(t *testing.T) {
	dir := t.TempDir()
	path, err := Dir(dir).Write("studies/a.txt", nil)
	if want := filepath.Join(dir, "studies", "a.txt"); err != nil || path != want {
		t.Fatalf("got %s, %v; want %s", path, err, want)
	}
	for _, name := range []string{path, filepath.Dir(path)} {
		info, err := os.Stat(name)
		if err != nil {
			t.Fatal(err)
		}
		if runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s is %v", name, info.Mode())
		}
	}
}

func TestAPageTooBigToReadBackDoesNotReplaceTheOld(t *testing.T) {
	book := Dir(t.TempDir())
	if _, err := book.Write("a.txt", []byte("old")); err != nil {
		t.Fatal(err)
	}
	_, err := book.Write("a.txt", make([]byte, disk.MaxSize+1))
	if page, _ := book.Read("a.txt"); !errors.Is(err, disk.ErrTooBig) || string(page) != "old" {
		t.Errorf("got %v, and a page of %d bytes", err, len(page))
	}
}
