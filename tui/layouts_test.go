package tui

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"jadewar/fourstate"
	"jadewar/internal/profile/layouts"
)

// fileLayouts keeps layouts in a file, with only the methods of [Layouts].
type fileLayouts struct {
	file layouts.File
	// importErr, unless it is nil, refuses every import, as a club does.
	importErr error
}

func (f fileLayouts) List(player string) ([]NamedLayout, error) {
	all, err := f.file.List(player)
	return convertAll(all, func(one layouts.NamedLayout) NamedLayout { return NamedLayout(one) }), err
}

func (f fileLayouts) Save(player string, layout NamedLayout) error {
	return f.file.Save(player, layouts.NamedLayout(layout))
}

func (f fileLayouts) Delete(player, name string) error { return f.file.Delete(player, name) }

func (f fileLayouts) Import(path string) (fourstate.Layout, error) {
	if f.importErr != nil {
		return fourstate.Layout{}, f.importErr
	}
	return f.file.Import(path)
}

// openLayouts opens the list of layouts, with a working directory that has some layout files.
func openLayouts(t *testing.T, desk Desk, importErr error) (r *program, dir string) {
	dir = t.TempDir()
	t.Chdir(dir)
	files := map[string]string{"wall.jql": layoutA, "wall2.jql": layoutA, "x.jql": layoutB, "bad.jql": "7"}
	for name, rows := range files {
		if err := os.WriteFile(name, []byte(rows), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	file := layouts.File{Path: filepath.Join(t.TempDir(), "layouts.json")}
	desk.Layouts = fileLayouts{file: file, importErr: importErr}
	options, _ := alone(openWar(t, fourstate.Rules{}, false, layoutB))
	options.Desk = desk
	r = newProgram(t, 80, 24, options)
	r.Press("l")
	r.Shows("Layouts of Ann")
	r.Waiting = nil
	return r, dir
}

func TestAFolderOfLayoutsIsImportedBesideThePlayersOwn(t *testing.T) {
	r, dir := openLayouts(t, Desk{Folder: func(string) ([]Saved, error) { return nil, nil }}, nil)
	r.Press("Kwall\rO")
	r.Await("wall2.jql")
	r.Press("\r")
	r.Await("Imported: 1")
	r.Shows("Already in your list: 2", "Skipped: 1", "bad.jql: ")
	r.Press("\r")
	r.ClickOn("wall   ")
	r.Shows("wall 2", layoutB)
	r.Paste(dir)
	r.Await("Imported: 0")
	r.Press("\r")
	r.Press("/nothing\r\rd")
	r.Shows("no layout fits the search", "Layouts of Ann")
	r.Press("/\x1b/WALL\r↓")
	r.Shows("!Balance")
	r.ClickOn("wall 2")
	r.Shows(layoutA)
	r.ClickOn("enter use")
	r.Shows("!Layouts of Ann")
}

func TestAClubMemberCannotBrowseForLayouts(t *testing.T) {
	r, dir := openLayouts(t, Desk{}, errors.New("not at a club"))
	r.Paste(dir)
	r.Shows("not at a club")
	r.Press("O")
	r.Shows("Type or paste a layout:", "!folder", "!.jql")
	r.Press(".\r")
	r.Shows("not at a club", "Type or paste a layout:")
	if len(r.Waiting) != 0 {
		t.Error("background work was started")
	}
	r.Press("\b" + layoutA + "\r")
	r.Shows("!Layouts of Ann", "!Type or paste")
}
