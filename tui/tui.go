// Package tui is jadewar's screens: the home screen, the two boards and everything round them.
//
// [Run] drives one terminal. It is handed a [Desk] with the means to start and
// find games, and learns of a game only through the [table.Seat] values that it
// is given, so it never holds a rank that its players may not see.
package tui

import (
	"context"

	"jadewar/internal/profile/layouts"
	"jadewar/internal/profile/settings"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/app"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/console"
	"jadewar/tui/internal/jadeview"
	"jadewar/tui/internal/view"
	"jadewar/tui/internal/warview"
)

// Options say what Run offers, and what it opens with: the home screen, unless one of the later fields is set.
type Options struct {
	Desk     Desk
	Settings Settings
	// Warning is shown on the first screen.
	Warning error

	Sitting *Sitting
	Replay  *Replay
	Folder  string      // of games, for Desk.Folder to list
	Join    *Invitation // as much of it as is known
}

// views lists the games that the screens can show.
func views(desk Desk) view.List {
	war := warview.Game{Layouts: desk.layouts(), MayBrowse: desk.Folder != nil}
	war.Adder, _ = desk.Layouts.(layouts.Adder)
	return view.List{jadeview.Game{}, war}
}

// Run shows the screens until the player leaves, the terminal closes or ctx
// ends. However it ends, it leaves the terminal as it found it. A panic in the
// screens, or in what they call, is returned as an error.
func Run(ctx context.Context, terminal Terminal, options Options) error {
	defer boardui.CountTerminal()()
	known := app.Terminal{Env: withTmuxColour(terminal.Env), Background: console.Light}
	if !terminal.Light {
		known.Background = console.BackgroundOf(known.Env.Get("COLORFGBG"))
	}
	config := console.Config{In: terminal.In, Out: terminal.Out, Sizes: terminal.Sizes, AskBackground: !known.IsBasic()}
	return console.Run(ctx, config, func(ctx context.Context, device console.Device) console.Model {
		root := app.New(ctx, device, known, settings.Settings(options.Settings))
		start(root, options)
		return root
	})
}

// Plain returns a game that has begun as English text fit for a mail. It is ASCII, but for the players' names.
func Plain(s *table.State) (string, error) {
	if _, err := games.Open(s.Setup); err != nil {
		return "", err
	}
	return view.Print(views(Desk{}).Of(s.Setup.Game), s)
}
