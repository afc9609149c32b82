package hosting

import (
	"slices"

	"jadewar/internal/base/i18n"
	"jadewar/internal/game/record"
	"jadewar/internal/game/storage"
	"jadewar/internal/refusal"
	"jadewar/table"
	"jadewar/table/games"
)

var (
	errSetupIgnored = refusal.New("overruled", "%s already holds a game, which keeps its own size and rules")
	errTermsFixed   = refusal.New("terms-set",
		"this game has begun, so its -fair and its time for the whole game cannot change")
)

// An Order describes the sitting that the flags or the menu ask for. A game that is resumed keeps its own set-up, and
// keeps every other setting that the order leaves empty.
type Order struct {
	// Setup names the game and its options. If it names no game, the file may hold either game.
	Setup   table.Setup
	Players []table.Player
	// Clock and Fair are the values of the -clock and -fair flags. An empty string changes nothing.
	Clock, Fair  string
	NoDeductions bool
	// Layout is the layout with which each person starts, if they have none.
	Layout string
	// OwnName is the user's name from the settings. It goes to the first seat that is played at this terminal.
	OwnName string
	// Path is the path of the game file, or "" for a new file among the saved games.
	Path string
	// Source, if set, is a game to continue in a new file.
	Source *record.Record
	// OpenToGuests opens every seat except seat 0 to guests, unless Players says otherwise.
	OpenToGuests bool
	Hosting      storage.Hosting
}

// config returns the table's configuration, before the order's players are seated. For a new game, saved is nil.
func (o Order) config(saved *record.Record) (config table.Config, err error) {
	if saved == nil {
		game, err := games.Open(o.Setup)
		if err != nil {
			return config, err
		}
		saved = record.New(game)
	}
	if held := saved.Game.Setup().Game; o.Setup.Game != "" && held != o.Setup.Game {
		return config, i18n.Errorf("%s holds a game of %s, not of %s", o.Path, held, o.Setup.Game)
	}
	config = table.Config{Game: saved.Game, Sitting: saved.Sitting, Steps: saved.Steps}
	s := &config.Sitting
	s.Places = slices.Clone(s.Places)
	s.NoDeductions = s.NoDeductions || o.NoDeductions
	return config, o.setTerms(s)
}

// setTerms applies the order's clock and terms. It refuses to change the terms of a game that has begun.
func (o Order) setTerms(s *table.Sitting) error {
	before := s.Terms
	if o.Clock != "" {
		if err := record.SetClock(s, o.Clock); err != nil {
			return err
		}
	}
	if o.Fair != "" {
		if err := record.SetTerms(&s.Terms, o.Fair); err != nil {
			return err
		}
	}
	if s.Begun && s.Terms != before {
		return errTermsFixed
	}
	return nil
}

// checkSetup returns a warning if a resumed game has different options from those that the order asks for.
func (o Order) checkSetup(actual table.Setup) (warning error) {
	requested, err := games.Open(o.Setup)
	if err != nil {
		// The order names no valid game, so there is nothing to compare.
		return nil
	}
	for name := range o.Setup.Options {
		// The option "first" changes from one game of a sitting to the next.
		if name != "first" && requested.Setup().Options[name] != actual.Options[name] {
			return errSetupIgnored.With(o.Path)
		}
	}
	return nil
}
