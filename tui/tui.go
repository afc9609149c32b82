// Package tui is jadewar's screens: the menu, the two boards and all round them.
//
// [Run] drives one terminal. It is handed a [Desk] with the means to start and
// find games, and learns of a game only through the [table.Seat] values that it
// is given, so it never holds a rank that its players may not see.
package tui

import (
	"context"

	"jadewar/internal/layouts"
	"jadewar/internal/settings"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/jadeview"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
	"jadewar/tui/internal/warview"
)

// Options say what Run offers, and what it opens with: the menu, unless one of the later fields is set.
type Options struct {
	Desk     Desk
	Settings Settings
	// Warning is shown on the first screen.
	Warning error

	Sitting *Sitting
	Replay  *Replay
	Join    *Invitation // as much of it as is known
}

// The types that Run is given. Each is documented where it is declared.
type (
	// A Terminal is where the screens are shown.
	Terminal = ui.Terminal
	// Settings are a player's lasting choices. The zero value holds the defaults.
	Settings = settings.Settings
	// A Desk is the means that the screens are handed. What is nil is not offered.
	Desk = backend.Desk
	// A Plan is a sitting as it is set up.
	Plan = backend.Plan
	// A Sitting is one terminal's hold on a table.
	Sitting = backend.Sitting
	// An Invitation is what a guest joins a table with.
	Invitation = backend.Invitation
	// Found is a table on the LAN.
	Found = backend.Found
	// Saved is a game on the disk.
	Saved = backend.Saved
	// A Replay is a game to step through.
	Replay = backend.Replay
	// Layouts keeps the layouts that players save.
	Layouts = layouts.Layouts
	// A NamedLayout is a layout that a player has saved.
	NamedLayout = layouts.NamedLayout
)

// views lists the games that the screens can show.
func views(desk Desk) view.List {
	return view.List{jadeview.Game{}, warview.Game{Layouts: desk.Layouts}}
}

// Run shows the screens until the player leaves, the terminal closes or ctx
// ends. However it ends, it leaves the terminal as it found it. A panic in the
// screens, or in what they call, is returned as an error.
func Run(ctx context.Context, terminal Terminal, options Options) error {
	return ui.Run(ctx, terminal, options.Settings, func(c *ui.Context) { start(c, options) })
}

// Plain returns a game that has begun as English text fit for a mail. It is ASCII, but for the players' names.
func Plain(s *table.State) (string, error) {
	if _, err := games.Open(s.Setup); err != nil {
		return "", err
	}
	return view.Print(views(Desk{}).Of(s.Setup.Game), s)
}
