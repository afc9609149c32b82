package hosting

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"jadewar/internal/base/refusal"
	"jadewar/internal/record"
	"jadewar/internal/storage"
	"jadewar/table"
	"jadewar/table/games"
)

var errOverruled = refusal.New("overruled", "%s already holds a game, which keeps its own size and rules")

// An Order is a sitting as flags or the menu ask for it. A game that is already
// in its record keeps its own set-up, and whatever the order leaves unsaid.
type Order struct {
	Setup        table.Setup // with no game, whichever the record holds
	Players      []table.Player
	Clock        *time.Duration
	NoDeductions bool
	Layout       string         // that each person starts with, if they have none
	OwnName      string         // from the settings, for the first seat played here
	Record       string         // "" for a new file among the saved games
	From         *record.Record // to be played on in a new file
	// Guests opens every seat but 0 that nothing else is said of.
	Guests  bool
	Hosting storage.Hosting
}

// config returns the table to open, before the order's seats are applied to it.
func (o Order) config(kept *record.Record) (config table.Config, err error) {
	if kept == nil {
		game, err := games.Open(o.Setup)
		if err != nil {
			return config, err
		}
		kept = record.New(game)
	}
	if held := kept.Game.Setup().Game; o.Setup.Game != "" && held != o.Setup.Game {
		return config, fmt.Errorf("%s holds a game of %s, not of %s", o.Record, held, o.Setup.Game)
	}
	config = table.Config{Game: kept.Game, Sitting: kept.Sitting, Steps: kept.Steps}
	s := &config.Sitting
	s.Places, s.NoDeductions = slices.Clone(s.Places), s.NoDeductions || o.NoDeductions
	s.Clock = *cmp.Or(o.Clock, &s.Clock)
	return config, nil
}

// overruled returns a warning if the game in the record is not set up as the order asks.
func (o Order) overruled(played table.Setup) error {
	if asked, err := games.Open(o.Setup); err == nil {
		for name := range o.Setup.Options {
			// The first move passes round from game to game.
			if name != "first" && asked.Setup().Options[name] != played.Options[name] {
				return errOverruled.With(o.Record)
			}
		}
	}
	return nil
}
