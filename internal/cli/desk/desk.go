// Package desk connects the screens to the disk and the network, by implementing [tui.Desk].
//
// The screens never open a file or a socket. They call the functions of a tui.Desk instead, and there are two kinds:
//
//   - [Local] serves the user of this program. It can open tables, join remote ones, and use all of the user's files.
//   - [ForMember] serves a member who visits a club by ssh. It can use only that member's directory at the club.
//
// Start with [Local.Options], which lists what the screens can do.
package desk

import (
	"jadewar/internal/game/storage"
	"jadewar/internal/profile/home"
	"jadewar/internal/profile/layouts"
	"jadewar/internal/profile/notebook"
	"jadewar/internal/profile/settings"
	"jadewar/internal/server/hosting"
	"jadewar/tui"
)

// Config configures a [Local]. Only Home is required.
type Config struct {
	// Home is where the user's files are.
	Home home.Home
	// Warn receives problems that no screen can show, such as a failure to save a game as its table closes.
	Warn func(error)

	// NameIsExplicit means that the user gave a name for this session. The name then selects a club membership even
	// if it equals the name in the settings.
	NameIsExplicit bool
	// FallbackName is the name under which to become a member of a club when the invitation has none. If it is
	// empty too, the club refuses, and the screens ask the user for a name.
	FallbackName string
	// NoProfileUpload stops the user's settings, layouts and progress in the lessons from being sent to a club.
	NoProfileUpload bool
}

// A Local is the desk of the user who runs this program.
type Local struct {
	config Config
	tables []*hosting.Table
	// savedGames lets the Play page and the library share one reading of the user's games.
	savedGames storage.Cache
}

// New returns the desk for a user of this machine. The caller must close its [Local.Tables] when the screens end.
func New(config Config) *Local { return &Local{config: config} }

// Options returns the options for [tui.Run], with the desk's functions and the user's settings.
func (l *Local) Options() tui.Options {
	h := l.config.Home
	current, warning := settings.Load(h.SettingsFile())
	return tui.Options{
		Settings: tui.Settings(current),
		Warning:  warning,
		Desk: tui.Desk{
			Start:        l.startPlan,
			LastPlan:     l.lastPlan,
			Join:         l.Join,
			Find:         findTables,
			LastClub:     l.memberships().LastAddress,
			Saved:        l.listSaved,
			Folder:       l.listFolder,
			Notebook:     notebook.Dir(h.DataDir()),
			Layouts:      layoutAdapter{File: layouts.File{Path: h.LayoutsFile()}},
			SaveSettings: l.saveSettings,
		},
	}
}

// PlayerName returns the name in the user's settings, or "" if there is none.
func PlayerName(h home.Home) string {
	// An invalid settings file is reported by Options, as a warning on the first screen.
	current, _ := settings.Load(h.SettingsFile())
	return current.Name
}

func (l *Local) saveSettings(s tui.Settings) error {
	return settings.Save(l.config.Home.SettingsFile(), settings.Settings(s))
}

func (l *Local) warn(err error) {
	if l.config.Warn != nil {
		l.config.Warn(err)
	}
}

// A layoutAdapter implements [tui.Layouts]. It converts between layouts.NamedLayout and tui.NamedLayout, which is a
// separate type because it is part of the public API.
type layoutAdapter struct{ layouts.File }

func (a layoutAdapter) Save(player string, layout tui.NamedLayout) error {
	return a.File.Save(player, layouts.NamedLayout(layout))
}

func (a layoutAdapter) List(player string) ([]tui.NamedLayout, error) {
	stored, err := a.File.List(player)
	if err != nil {
		return nil, err
	}
	var list []tui.NamedLayout
	for _, layout := range stored {
		list = append(list, tui.NamedLayout(layout))
	}
	return list, nil
}
