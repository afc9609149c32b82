package cli

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"jadewar/fourstate"
	"jadewar/internal/record"
	"jadewar/internal/refusal"
	"jadewar/table"
	"jadewar/table/games"
)

var errOverruled = refusal.New("overruled", "%s already holds a game, which keeps its own size and rules")

// An order is a sitting as flags or the menu ask for it. A game that is already
// in its record keeps its own set-up, and whatever the order leaves unsaid.
type order struct {
	setup        table.Setup // with no game, whichever the record holds
	players      []table.Player
	clock        *time.Duration
	noDeductions bool
	debug        bool
	ownName      string         // from the settings, for the first seat played here in a new game
	record       string         // "" for a new file among the saved games
	from         *record.Record // to be played on in a new file
	// hosted listens even if no seat is a guest's, and guests opens the seats that nothing else is said of.
	hosted, guests bool
	hosting        record.Hosting
}

// config returns the table to open, given what was kept of it. wasHosted says whether that had guests already.
func (o order) config(kept *record.Record, wasHosted bool) (config table.Config, err error) {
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
	s.Places, s.NoDeductions = slices.Clone(s.Places), s.NoDeductions || o.noDeductions
	if o.clock != nil {
		s.Clock = *o.clock
	}
	ownName := o.ownName
	for i := range s.Places {
		place := &s.Places[i]
		opens := o.guests && !wasHosted && place.Seat != 0 || o.hosting.Headless
		if opens && !place.Display.IsBot() {
			place.Display = table.LAN
		}
		// In a later game, people may no longer be where the flags first put them.
		if at := slices.IndexFunc(o.players, func(p table.Player) bool { return p.Seat == place.Seat }); at >= 0 && s.Number <= 1 {
			seatAs(place, o.players[at], wasHosted)
		}
		if kept == nil && (place.Display == "" || place.Display == table.Here) {
			place.Name, ownName = cmp.Or(place.Name, ownName), ""
		}
		if o.debug && place.Layout == "" && !place.Display.IsBot() {
			place.Layout = fourstate.DefaultLayout().String()
		}
	}
	return config, nil
}

// seatAs applies what was asked for a seat. A guest or a bot who has taken a seat that was open to them keeps it.
func seatAs(place *table.Place, asked table.Player, wasHosted bool) {
	taken := wasHosted && (place.Token != "" || place.Display.IsBot())
	if taken && (asked.Display == "" || asked.Display == table.LAN) {
		return
	}
	place.Name, place.Colour = cmp.Or(asked.Name, place.Name), cmp.Or(asked.Colour, place.Colour)
	place.Display, place.Wins, place.Token = cmp.Or(asked.Display, place.Display), max(asked.Wins, place.Wins), ""
}

// order turns the flags into a sitting to open.
func (r *run) order(game string, hosted bool) (order, error) {
	f := &r.flags
	o := order{
		setup: table.Setup{Game: game, Options: f.options}, clock: f.clock, record: f.record, debug: f.debug,
		noDeductions: f.noDeductions, hosted: hosted || f.hosting != record.Hosting{}, guests: hosted, hosting: f.hosting,
	}
	chosen, err := games.Open(o.setup)
	if err != nil {
		return o, usageError{err}
	}
	seats := chosen.Traits().Seats
	o.ownName = r.ownName()
	for seat, p := range f.players {
		plays := slices.Contains(seats, seat)
		switch {
		case !plays && p != table.Player{}:
			return o, usageError{fmt.Errorf("seat %d does not play in this game: its seats are %d and %d", seat, seats[0], seats[1])}
		case p.Display == table.Here && f.hosting.Headless:
			return o, usagef("-d%d: with -headless there is no screen to play here on", seat)
		case plays:
			p.Seat = seat
			o.players = append(o.players, p)
		}
	}
	return o, nil
}

// overruled returns a warning if the game in the record is not set up as the flags ask.
func (o order) overruled(played table.Setup) error {
	if asked, err := games.Open(o.setup); err == nil {
		for name := range o.setup.Options {
			// The first move passes round from game to game.
			if name != "first" && asked.Setup().Options[name] != played.Options[name] {
				return errOverruled.With(o.record)
			}
		}
	}
	return nil
}
