package desk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jadewar/fourstate"
	"jadewar/internal/learning/study"
	"jadewar/internal/profile/home"
	"jadewar/internal/profile/layouts"
	"jadewar/internal/profile/notebook"
	"jadewar/internal/refusal"
	"jadewar/tui"
)

// These limit what one member can store at a club. The message of errQuotaExceeded repeats them.
const (
	maxLayouts  = 100
	maxStudies  = 100
	maxPageSize = 256 << 10
)

// memberLayoutsOwner is the player's name under which all of a member's layouts are stored. It is constant so that
// the member finds them whatever name they have at a table.
const memberLayoutsOwner = ""

var (
	errStorageFailed = refusal.New("not-kept", "the club could not read or keep that")
	errQuotaExceeded = refusal.New("no-room",
		"the club keeps 100 layouts for a member, and 100 studies of up to 256 KB")
	errCannotImport = refusal.New("no-import",
		"nothing can be imported at a club: type or paste the layout after :layout")
)

// ForMember returns the desk and the settings of a member who visits a club by ssh. Their files are in dir.
//
// The member's screens run on the club's machine. So this desk reveals no path on that machine, opens no path that
// the member types, and limits how much they can store.
func ForMember(dir string) (tui.Desk, tui.Settings) {
	unrestricted := New(Config{Home: home.At(dir)}).Options()
	restricted := tui.Desk{
		SaveSettings: func(s tui.Settings) error { return hidePath(unrestricted.Desk.SaveSettings(s)) },
		Layouts:      memberLayouts{store: unrestricted.Desk.Layouts},
		Notebook:     &memberNotebook{dir: notebook.Dir(dir)},
		Saved: func() ([]tui.Saved, error) {
			items, err := unrestricted.Desk.Saved()
			for i, item := range items {
				items[i] = restrictItem(item)
			}
			return items, hidePath(err)
		},
	}
	return restricted, unrestricted.Settings
}

// restrictItem returns a copy of a library item that reveals no path, and whose replay cannot start a new game.
func restrictItem(item tui.Saved) tui.Saved {
	restricted := item
	restricted.Path = ""
	restricted.Err = hidePath(item.Err)
	restricted.Delete = func() error { return hidePath(item.Delete()) }
	restricted.Replay = func() (*tui.Replay, error) {
		replay, err := item.Replay()
		if err != nil {
			return nil, hidePath(err)
		}
		replay.PlayOn = nil
		return replay, nil
	}
	return restricted
}

// hidePath replaces an error, whose message may contain a path, with a generic one.
func hidePath(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, fs.ErrNotExist):
		return fs.ErrNotExist
	default:
		return errStorageFailed
	}
}

// memberLayouts implements [tui.Layouts] for a member. It ignores the player's name that the screens pass.
type memberLayouts struct{ store tui.Layouts }

func (m memberLayouts) List(string) ([]tui.NamedLayout, error) {
	list, err := m.store.List(memberLayoutsOwner)
	return list, hidePath(err)
}

func (m memberLayouts) Save(_ string, layout tui.NamedLayout) error {
	if !m.hasRoomFor(layout.Name) {
		return errQuotaExceeded
	}
	return hidePath(m.store.Save(memberLayoutsOwner, layout))
}

// hasRoomFor reports whether a layout can be saved under a name without exceeding the limit. A layout that is replaced
// does not count. Nor does the last-used one, which the member can neither see nor delete.
func (m memberLayouts) hasRoomFor(name string) bool {
	if name == layouts.LastUsed {
		return true
	}
	// If the list cannot be read, saving fails too, and reports the error.
	list, _ := m.store.List(memberLayoutsOwner)
	isExempt := func(l tui.NamedLayout) bool { return l.Name == name || l.Name == layouts.LastUsed }
	return len(slices.DeleteFunc(list, isExempt)) < maxLayouts
}

func (m memberLayouts) Delete(_, name string) error {
	return hidePath(m.store.Delete(memberLayoutsOwner, name))
}

func (memberLayouts) Import(string) (fourstate.Layout, error) {
	return fourstate.Layout{}, errCannotImport
}

// A memberNotebook implements [notebook.Notebook] for a member. It stores reviews only in memory, for the length of
// the session, because they can be computed again.
type memberNotebook struct {
	dir     notebook.Dir
	reviews notebook.Memory
}

func (n *memberNotebook) Read(name string) ([]byte, error) {
	if strings.HasPrefix(name, study.ReviewFolder) {
		return n.reviews.Read(name)
	}
	page, err := n.dir.Read(name)
	return page, hidePath(err)
}

func (n *memberNotebook) Write(name string, page []byte) (string, error) {
	if strings.HasPrefix(name, study.ReviewFolder) {
		return n.reviews.Write(name, page)
	}
	if len(page) > maxPageSize || n.isNewStudy(name) && n.countStudies() >= maxStudies {
		return "", errQuotaExceeded
	}
	_, err := n.dir.Write(name, page)
	return "", hidePath(err)
}

func (n *memberNotebook) isNewStudy(name string) bool {
	if !strings.HasPrefix(name, study.Folder) {
		return false
	}
	_, err := n.dir.Read(name)
	return err != nil
}

func (n *memberNotebook) countStudies() int {
	entries, _ := os.ReadDir(filepath.Join(string(n.dir), study.Folder))
	return len(entries)
}
