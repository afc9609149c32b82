package component_test

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/profile/settings"
	"jadewar/tui/internal/app"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/rig"
)

// openPicker opens a picker in a new home folder that has some files. The string receives the chosen path.
func openPicker(t *testing.T, files ...string) (r *rig.Rig, home string, chosen *string) {
	if runtime.GOOS == "windows" {
		t.Skip("the names and the escapes are those of Unix")
	}
	home = t.TempDir()
	t.Setenv("HOME", home)
	for _, name := range files {
		path := filepath.Join(home, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, nil, 0o600)); err != nil {
			t.Skip("this file system does not allow the name:", err)
		}
	}
	chosen = new(string)
	choose := func(path string) (tea.Msg, error) {
		*chosen = path
		return nil, nil
	}
	r = rig.New(t, 80, 24, settings.Settings{}, func(root *app.Model) {
		root.Open(component.NewPager(root.Env, "Beneath", ""))
		root.Open(component.NewFilePicker(root.Env, component.FileRequest{
			FolderLabel: "take it", Start: home, OnFile: choose, OnFolder: choose,
		}))
	})
	r.Await("!Reading")
	return r, home, chosen
}

func TestThePickerTakesAPathInAnyForm(t *testing.T) {
	for _, typed := range []string{
		"棋 谱/a b.txt", "HOME/棋 谱/a b.txt", `'HOME/棋 谱/a b.txt' `, `HOME/棋\ 谱/a\ b.txt`, "~/棋 谱/a b.txt",
	} {
		r, home, chosen := openPicker(t, "棋 谱/a b.txt")
		r.Paste(strings.ReplaceAll(typed, "HOME", home))
		r.Press("\r")
		if *chosen != filepath.Join(home, "棋 谱/a b.txt") {
			t.Errorf("%s chose %q", typed, *chosen)
		}
	}
}

func TestThePickerIsBrowsedByKeys(t *testing.T) {
	r, home, chosen := openPicker(t, "games/one.txt", "games/two.txt", "other/x", ".hidden")
	r.Shows("games/", "!.hidden")
	r.Press(".h")
	r.Shows(".hidden")
	r.Press("\b\bnothing\r")
	r.Shows("nothing: file does not exist")
	r.Press("\b\b\b\b\b\b\bGA\t")
	r.Await("two.txt")
	r.Press("←")
	r.Await("▶ games/")
	r.Press("\r")
	r.Await("two.txt")
	r.Press("tw\t\r")
	if r.Shows("Beneath"); *chosen != filepath.Join(home, "games/two.txt") {
		t.Errorf("chose %q", *chosen)
	}
}

func TestThePickerIsBrowsedByMouse(t *testing.T) {
	r, home, chosen := openPicker(t, "布局/one.jql")
	r.ClickOn("布局/")
	r.Await("one.jql")
	r.ClickOn("one.jql")
	if *chosen != "" {
		t.Errorf("a double click on a folder chose %q", *chosen)
	}
	r.Pass(time.Second)
	r.ClickOn("take it   ")
	if *chosen != filepath.Join(home, "布局") {
		t.Errorf("chose %q", *chosen)
	}
}

func TestThePickerShowsNamesAsPlainText(t *testing.T) {
	const name = "a\x1b[31m\x1b_cursor\x1b\\\nb\u202e.txt"
	r, home, chosen := openPicker(t, name, "\xb2\xbc\xbe\xd6.jql")
	r.Shows("a b.txt", "布局.jql")
	r.ClickOn("a b.txt")
	if *chosen != filepath.Join(home, name) {
		t.Errorf("chose %q", *chosen)
	}
}
