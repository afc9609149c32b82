package cli

import (
	"fmt"
	"slices"

	"jadewar/fourstate"
	"jadewar/internal/hosting"
	"jadewar/table"
	"jadewar/table/games"
)

// order turns the flags into a sitting to open.
func (r *run) order(game string, guests bool) (hosting.Order, error) {
	f := &r.flags
	o := hosting.Order{
		Setup: table.Setup{Game: game, Options: f.options}, Clock: f.clock, Record: f.record,
		NoDeductions: f.noDeductions, Guests: guests, Hosting: f.hosting,
	}
	chosen, err := games.Open(o.Setup)
	if err != nil {
		return o, usageError{err}
	}
	if f.debug && chosen.Traits().Deploys {
		o.Layout = fourstate.DefaultLayout().String()
	}
	seats := chosen.Traits().Seats
	o.OwnName = r.ownName()
	for seat, p := range f.players {
		plays := slices.Contains(seats, seat)
		switch {
		case !plays && p != table.Player{}:
			return o, usageError{fmt.Errorf("seat %d does not play in this game: its seats are %d and %d", seat, seats[0], seats[1])}
		case p.Display == table.Here && f.hosting.Headless:
			return o, usagef("-d%d: with -headless there is no screen to play here on", seat)
		case plays:
			p.Seat = seat
			o.Players = append(o.Players, p)
		}
	}
	return o, nil
}
