package cli

import (
	"cmp"
	"errors"
	"fmt"
	"sync"
	"time"

	"jadewar/fourstate"
	"jadewar/internal/record"
	"jadewar/internal/refusal"
	"jadewar/table"
	"jadewar/table/games"
)

// An order is a sitting as flags or the menu ask for it. A game that is already
// in its record keeps its own set-up, and whatever the order leaves unsaid.
type order struct {
	setup        table.Setup
	players      []table.Player
	clock        *time.Duration
	noDeductions bool
	debug        bool
	record       string // "" for a new file among the saved games
}

// A sitting is a table in this program, and all that serves it.
type sitting struct {
	table   *table.Table
	store   *record.Store // nil if the game cannot be saved
	warning error
	closing sync.Once
	tidy    bool // the files are of our naming, and go if nothing is played
}

var errUnsaved = refusal.New("unsaved", "this game is not being saved: %s")

func (r *run) open(o order) (*sitting, error) {
	s := &sitting{tidy: o.record == ""}
	var kept *record.Record
	var err error
	if o.record == "" {
		if s.store, err = record.Create(r.home.Games(), o.setup.Game); err != nil {
			s.warning = errUnsaved.With(err.Error())
		}
	} else if s.store, kept, err = record.Open(o.record); err != nil {
		return nil, err
	} else {
		s.warning = tornNotice(o.record, kept)
	}
	config, err := o.config(kept)
	if err == nil {
		err = s.lay(config)
	}
	if err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

// lay opens the table. A game for which no file was asked goes on unsaved if the disk refuses it from the start.
func (s *sitting) lay(config table.Config) (err error) {
	if s.store != nil {
		config.Keeper = s.store
	}
	s.table, err = table.Open(config)
	if !errors.Is(err, table.ErrNotSaved) {
		return err
	}
	cause := refusal.From(err).Args[0]
	if !s.tidy {
		return fmt.Errorf("the game cannot be saved: %s", cause)
	}
	s.store.Discard()
	s.store, config.Keeper, s.warning = nil, nil, errUnsaved.With(cause)
	s.table, err = table.Open(config)
	return err
}

func (o order) config(kept *record.Record) (config table.Config, err error) {
	if kept == nil {
		if config.Game, err = games.Open(o.setup); err != nil {
			return config, err
		}
		for _, seat := range config.Game.Traits().Seats {
			config.Sitting.Places = append(config.Sitting.Places, table.Place{Player: table.Player{Seat: seat}})
		}
	} else {
		if held := kept.Game.Setup().Game; o.setup.Game != "" && held != o.setup.Game {
			return config, fmt.Errorf("%s holds a game of %s, not of %s", o.record, held, o.setup.Game)
		}
		config = table.Config{Game: kept.Game, Sitting: kept.Sitting, Steps: kept.Steps}
	}
	s := &config.Sitting
	if o.clock != nil {
		s.Clock = *o.clock
	}
	s.NoDeductions = s.NoDeductions || o.noDeductions
	for _, p := range o.players {
		// In a later game, or with guests seated, people may no longer be where the flags first put them.
		if place := s.Place(p.Seat); place != nil && s.Number <= 1 && (place.Token == "" || p.Display != table.LAN && p.Display != "") {
			place.Name, place.Colour = cmp.Or(p.Name, place.Name), cmp.Or(p.Colour, place.Colour)
			place.Display, place.Wins, place.Token = cmp.Or(p.Display, place.Display), max(p.Wins, place.Wins), ""
		}
	}
	for i := range s.Places {
		if place := &s.Places[i]; o.debug && place.Layout == "" && !place.Display.IsBot() {
			place.Layout = fourstate.DefaultLayout().String()
		}
	}
	return config, nil
}

func (s *sitting) close() {
	s.closing.Do(func() {
		if s.table != nil {
			s.table.Close()
		}
		switch {
		case s.store == nil:
		case s.tidy:
			s.store.Discard()
		default:
			s.store.Close()
		}
	})
}
