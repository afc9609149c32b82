package layouts_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jadewar/fourstate"
	"jadewar/internal/profile/layouts"
	"jadewar/table"
)

const (
	balance  = "72637/B.1.5/84.19/3.2.B/514M6/23MFM"
	triangle = "83417/5.1.6/B2.3B/9.4.7/6M251/MFM23"
	ambush   = "42533/7.1.7/B1.2B/9.4.8/6M156/MFM23"
)

func named(t *testing.T, name, rows string) layouts.NamedLayout {
	layout, err := fourstate.ParseLayout(rows)
	if err != nil {
		t.Fatal(err)
	}
	return layouts.NamedLayout{Name: name, Layout: layout}
}

func TestAddingReplacesNothing(t *testing.T) {
	long := strings.Repeat("阵", table.MaxName)
	stem := strings.Repeat("阵", table.MaxName-2)
	for _, oneByOne := range []bool{false, true} {
		file := layouts.File{Path: filepath.Join(t.TempDir(), "layouts.json")}
		var adder layouts.Adder = file
		if oneByOne {
			adder = layouts.OneByOne{Store: file}
		}
		own := named(t, long, balance)
		if err := file.Save("Ann", own); err != nil {
			t.Fatal(err)
		}
		found := []layouts.NamedLayout{
			named(t, "copy", balance), named(t, long, triangle), named(t, long, ambush), named(t, "again", ambush),
		}
		for _, want := range []int{2, 0} {
			if added, err := adder.Add("Ann", found); added != want || err != nil {
				t.Errorf("added %d, not %d: %v", added, want, err)
			}
		}
		list, _ := file.List("Ann")
		for _, want := range []layouts.NamedLayout{own, named(t, stem+" 2", triangle), named(t, stem+" 3", ambush)} {
			if len(list) != 3 || !slices.Contains(list, want) {
				t.Errorf("%v is missing from %v", want, list)
			}
		}
	}
}

// If an import skipped a layout for being the last-used one, its count would reveal what that layout is.
func TestAddingNeitherRevealsNorReplacesTheLastUsedLayout(t *testing.T) {
	for _, oneByOne := range []bool{false, true} {
		file := layouts.File{Path: filepath.Join(t.TempDir(), "layouts.json")}
		var adder layouts.Adder = file
		if oneByOne {
			adder = layouts.OneByOne{Store: file}
		}
		lastUsed := named(t, layouts.LastUsed, balance)
		if err := file.Save("Ann", lastUsed); err != nil {
			t.Fatal(err)
		}
		found := []layouts.NamedLayout{named(t, "guess", balance), named(t, layouts.LastUsed, triangle)}
		if added, err := adder.Add("Ann", found); added != len(found) || err != nil {
			t.Errorf("added %d of %d: %v", added, len(found), err)
		}
		list, _ := file.List("Ann")
		for _, want := range []layouts.NamedLayout{lastUsed, found[0], named(t, layouts.LastUsed+" 2", triangle)} {
			if !slices.Contains(list, want) {
				t.Errorf("%v is missing from %v", want, list)
			}
		}
	}
}

func TestAddingLeavesADamagedFileAlone(t *testing.T) {
	file := layouts.File{Path: filepath.Join(t.TempDir(), "layouts.json")}
	if err := os.WriteFile(file.Path, []byte("{damaged"), 0o600); err != nil {
		t.Fatal(err)
	}
	added, err := file.Add("Ann", []layouts.NamedLayout{named(t, "new", balance)})
	if data, _ := os.ReadFile(file.Path); added != 0 || err == nil || string(data) != "{damaged" {
		t.Errorf("added %d with %v, and left %q", added, err, data)
	}
}

func TestReadFolder(t *testing.T) {
	dir := t.TempDir()
	for name, contents := range map[string]string{
		"a.JQL": balance, "below/b.jql": triangle, ".hidden/c.jql": ambush, "notes.txt": ambush,
		"cut.jql": "QQGame JQL File\x00", "marshals.jql": strings.ReplaceAll(ambush, "8", "9"),
	} {
		path := filepath.Join(dir, name)
		err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(contents), 0o600))
		if err != nil {
			t.Fatal(err)
		}
	}
	folder, err := layouts.ReadFolder(t.Context(), layouts.File{}, dir)
	want := []layouts.NamedLayout{named(t, "a", balance), named(t, "b", triangle)}
	if err != nil || !slices.Equal(folder.Layouts, want) || folder.OtherFiles != 1 || len(folder.Skipped) != 2 ||
		folder.Skipped[0].Error() != "cut.jql: this QQ layout is cut short" {
		t.Errorf("read %+v: %v", folder, err)
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if folder, err := layouts.ReadFolder(stopped, layouts.File{}, dir); err == nil || folder.Layouts != nil {
		t.Errorf("a stopped import read %+v", folder)
	}
}
