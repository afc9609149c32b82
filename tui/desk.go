package tui

import (
	"context"
	"image"
	"io"
	"time"

	"jadewar/fourstate"
	"jadewar/internal/profile/layouts"
	"jadewar/internal/profile/notebook"
	"jadewar/internal/profile/settings"
	"jadewar/table"
	"jadewar/tui/internal/backend"
)

// These are types of their own, and not aliases, so that apidiff can hold them to the release.
type (
	// Settings are a player's lasting choices. The zero value holds the defaults.
	Settings settings.Settings
	// A Plan is a sitting as it is set up.
	Plan backend.Plan
	// A Sitting is one terminal's hold on a table.
	Sitting backend.Sitting
	// An Invitation is what a guest joins a table with.
	Invitation backend.Invitation
	// Found is a table on the LAN.
	Found backend.Found
	// A Notebook stores pages of text by name.
	Notebook notebook.Notebook
	// A NamedLayout is a layout that a player has saved.
	NamedLayout layouts.NamedLayout
)

// A Terminal is where the screens are shown.
type Terminal struct {
	In  io.Reader
	Out io.Writer
	// Env is the terminal's environment, in the form of os.Environ. It gives the colours and the language.
	Env []string
	// Light is set if the background is known to be light. The terminal is asked in any case.
	Light bool
	// Sizes brings the width and height, and each change of them, when Out is not a file.
	Sizes <-chan image.Point
}

// Check returns what is wrong with s, or nil.
func (s Settings) Check() error { return settings.Settings(s).Validate() }

// A Desk is the means that the screens are handed. What is nil is not offered.
type Desk struct {
	// Start opens a table.
	Start func(Plan) (*Sitting, error)
	// LastPlan returns how a game was last set up, or the zero Plan.
	LastPlan func(game string) Plan
	// Join takes a seat at someone else's table, and Find searches the LAN for
	// tables. With Join but no Find there is one table, and a word holds the seat.
	Join func(context.Context, Invitation) (*Sitting, error)
	Find func(context.Context) []Found
	// LastClub returns the address of the club that the player was last at, or "".
	LastClub func() string
	// Saved lists the saved games, the latest first.
	Saved func() ([]Saved, error)
	// Folder lists the games in a directory, as the player typed its name. Given a file, it lists that one game.
	// If it is nil, the screens never show the player this machine's files.
	Folder  func(path string) ([]Saved, error)
	Layouts Layouts
	// Notebook stores studies, reviews and progress in the lessons. Without it, they last until Run returns.
	Notebook Notebook
	// Member, if set, returns the Desk and the Settings that replace these once a club has let its member in.
	Member func() (Desk, Settings)
	// SaveSettings stores the settings. Without it, a change lasts until Run returns.
	SaveSettings func(Settings) error
}

// Saved is a game on the disk.
type Saved struct {
	Date   time.Time
	State  *table.State             // as an onlooker sees it
	Err    error                    // why it cannot be read; State is then nil
	Resume func() (*Sitting, error) // nil unless it is one of the player's own games
	Replay func() (*Replay, error)
	Path   string
	Shelf  string       // an English phrase for where it is kept, such as "study", or ""
	Delete func() error // nil if it may not be deleted
}

// A Replay is a game to step through.
type Replay struct {
	Events []table.Event
	// At returns what a viewer saw after a number of steps.
	At func(steps, viewer int) *table.State
	// PlayOn starts a new game after a number of steps. It is nil, and At shows
	// every viewer what an onlooker sees, while the game has ranks to hide.
	PlayOn func(steps int, players []table.Player) (*Sitting, error)
	// Text, if set, is the game file with its comments and variations, and is used in place of Events and At.
	Text string
	// Page, if set, names the page of the Notebook that holds Text, and that changes are saved to.
	Page string
	// Live says that people are still playing the game, so that no engine may help with it.
	Live bool
}

// Layouts stores the layouts that players save.
type Layouts interface {
	List(player string) ([]NamedLayout, error)
	Save(player string, layout NamedLayout) error
	Delete(player, name string) error
	Import(path string) (fourstate.Layout, error)
}
