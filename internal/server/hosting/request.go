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

// A Request describes the sitting that the flags or the menu ask for. A game that is resumed keeps its own set-up, and
// keeps every other setting that the request leaves empty.
type Request struct {
	// Setup names the game and its options. If it names no game, the file at Path may hold any game.
	Setup   table.Setup
	Players []table.Player
	// Clock is the value of the -clock flag, such as "30s". Terms is the value of the -fair flag, which lists the
	// fair-play terms, such as "all". An empty string changes nothing.
	Clock, Terms string
	// NoDeductions switches off the help that the boards give, such as what is known of a hidden piece.
	NoDeductions bool
	// Layout is the layout with which each person starts, if they have none.
	Layout string
	// OwnName is the user's name from the settings. It goes to the first seat that is played at this terminal.
	OwnName string
	// Login names the host of a new game with guests, if OwnName is empty. Unlike OwnName it is never used to recognise
	// a seat's owner, because many people have the same login.
	Login string
	// Path is the path of the game file, or "" for a new file among the saved games.
	Path string
	// Source, if set, is a game to continue in a new file.
	Source *record.Record
	// OpenToGuests opens every seat except seat 0 to guests, unless Players says otherwise.
	OpenToGuests bool
	Hosting      storage.Hosting
}

// config returns the table's configuration, before the request's players are seated. For a new game, saved is nil.
func (req Request) config(saved *record.Record) (config table.Config, err error) {
	if saved == nil {
		game, err := games.Open(req.Setup)
		if err != nil {
			return config, err
		}
		saved = record.New(game)
	}
	if savedGame := saved.Game.Setup().Game; req.Setup.Game != "" && savedGame != req.Setup.Game {
		return config, i18n.Errorf("%s holds a game of %s, not of %s", req.Path, savedGame, req.Setup.Game)
	}
	config = table.Config{Game: saved.Game, Sitting: saved.Sitting, Steps: saved.Steps}
	s := &config.Sitting
	s.Places = slices.Clone(s.Places)
	s.NoDeductions = s.NoDeductions || req.NoDeductions
	return config, req.setTerms(s)
}

// setTerms applies the request's clock and terms. Once the game has begun, it refuses any change to
// s.Terms, which include the time for the whole game.
func (req Request) setTerms(s *table.Sitting) error {
	before := s.Terms
	if req.Clock != "" {
		if err := record.SetClock(s, req.Clock); err != nil {
			return err
		}
	}
	if req.Terms != "" {
		if err := record.SetTerms(&s.Terms, req.Terms); err != nil {
			return err
		}
	}
	if s.Begun && s.Terms != before {
		return errTermsFixed
	}
	return nil
}

// checkSetup returns a warning if a resumed game has different options from those that the request asks for.
func (req Request) checkSetup(actual table.Setup) (warning error) {
	requested, err := games.Open(req.Setup)
	if err != nil {
		// The request names no valid game, so there is nothing to compare.
		return nil
	}
	for name := range req.Setup.Options {
		// The option "first" changes from one game of a sitting to the next.
		if name != "first" && requested.Setup().Options[name] != actual.Options[name] {
			return errSetupIgnored.With(req.Path)
		}
	}
	return nil
}
