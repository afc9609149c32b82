package cli

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"jadewar/fourstate"
	"jadewar/internal/learning/study"
	"jadewar/internal/profile/home"
	"jadewar/internal/profile/notebook"
	"jadewar/internal/refusal"
	"jadewar/tui"
)

// The most that a member on ssh can keep at a club.
const mostStudies, longestPage, mostLayouts = 100, 256 << 10, 100

var (
	errNotKept  = refusal.New("not-kept", "the club could not read or keep that")
	errNoRoom   = refusal.New("no-room", "the club keeps 100 layouts for a member, and 100 studies of up to 256 KB")
	errNoImport = refusal.New("no-import", "nothing can be imported at a club: type or paste the layout after :layout")
)

// memberDesk returns what the screens of a member on ssh may do with their directory at the club. It tells them no path, and opens none for them.
func memberDesk(dir string) (tui.Desk, tui.Settings) {
	own := (&backend{run: &run{home: home.At(dir)}}).options()
	return tui.Desk{
		SaveSettings: func(s tui.Settings) error { return pathless(own.Desk.SaveSettings(s)) },
		Layouts:      memberLayouts{own.Desk.Layouts},
		Notebook:     &memberNotebook{dir: notebook.Dir(dir)},
		Saved: func() ([]tui.Saved, error) {
			all, err := own.Desk.Saved()
			for i, s := range all {
				all[i].Path, all[i].Err = "", pathless(s.Err)
				all[i].Delete = func() error { return pathless(s.Delete()) }
				all[i].Replay = func() (*tui.Replay, error) {
					replay, err := s.Replay()
					if err == nil {
						replay.PlayOn = nil
					}
					return replay, pathless(err)
				}
			}
			return all, pathless(err)
		},
	}, own.Settings
}

func pathless(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, fs.ErrNotExist):
		return fs.ErrNotExist
	}
	return errNotKept
}

// memberLayouts keeps a member's under one name, whatever they are called at a table.
type memberLayouts struct{ file tui.Layouts }

func (l memberLayouts) Delete(_, name string) error { return pathless(l.file.Delete("", name)) }

func (memberLayouts) Import(string) (fourstate.Layout, error) { return fourstate.Layout{}, errNoImport }

func (l memberLayouts) List(string) ([]tui.NamedLayout, error) {
	all, err := l.file.List("")
	return all, pathless(err)
}

func (l memberLayouts) Save(_ string, layout tui.NamedLayout) error {
	if all, _ := l.file.List(""); len(all) >= mostLayouts {
		return errNoRoom
	}
	return pathless(l.file.Save("", layout))
}

// A memberNotebook keeps reviews only for the visit, as they can be worked out again.
type memberNotebook struct {
	dir     notebook.Dir
	reviews notebook.Memory
}

func (n *memberNotebook) Read(name string) ([]byte, error) {
	if strings.HasPrefix(name, study.Reviews) {
		return n.reviews.Read(name)
	}
	page, err := n.dir.Read(name)
	return page, pathless(err)
}

func (n *memberNotebook) Write(name string, page []byte) (string, error) {
	if strings.HasPrefix(name, study.Reviews) {
		return n.reviews.Write(name, page)
	}
	studies, _ := os.ReadDir(filepath.Join(string(n.dir), study.Folder))
	if _, missing := n.dir.Read(name); len(page) > longestPage || missing != nil && strings.HasPrefix(name, study.Folder) && len(studies) >= mostStudies {
		return "", errNoRoom
	}
	_, err := n.dir.Write(name, page)
	return "", pathless(err)
}
