package play

import (
	"slices"

	"jadewar/table"
	"jadewar/tui/internal/view"
)

// A localSeat is one of this terminal's connections to the table, with everything that it knows.
type localSeat struct {
	table.Mirror
	conn table.Seat
	// tablePlayers are the players with the names that the table uses. The Mirror has the names that are shown.
	tablePlayers []table.Player
	// lastSentID and lastAnsweredID are the IDs of the latest action that was sent, and that was answered.
	lastSentID, lastAnsweredID uint64
	lastAsker                  int // The seat that asked the latest question.
}

func (s *localSeat) name() string { return s.Player(s.Seat).Name }

// isSettled reports whether the table has answered every action.
func (s *localSeat) isSettled() bool { return s.lastAnsweredID >= s.lastSentID }

// shownName turns the table's name for a player into the name that the screen shows.
func (s *localSeat) shownName(tableName string) string {
	if i := slices.IndexFunc(s.tablePlayers, func(p table.Player) bool { return p.Name == tableName }); i >= 0 {
		return s.Players[i].Name
	}
	return tableName
}

// withShownNames returns a refusal in which the players have the names that the screen shows.
func (s *localSeat) withShownNames(r *table.Refusal) *table.Refusal {
	args := slices.Clone(r.Args)
	for i := range args {
		args[i] = s.shownName(args[i])
	}
	return r.With(args...)
}

func isDeploying(seat *localSeat) bool { return seat.View == nil && !seat.Player(seat.Seat).Ready }

// namePlayers gives the players the names that the screen shows.
func (p *Screen) namePlayers() {
	ownSeat := view.Nobody
	if len(p.seats) == 1 {
		ownSeat = p.seats[0].Seat
	}
	for _, seat := range p.connections() {
		seat.Players = view.Named(p.Context.Context, seat.tablePlayers, ownSeat)
	}
}

// connections returns the seats, and the onlooker's connection if there is one.
func (p *Screen) connections() []*localSeat {
	if slices.Contains(p.seats, p.public) {
		return p.seats
	}
	return append(slices.Clip(p.seats), p.public)
}

// activeSeats returns the seats at this terminal that are still in the game, in seat order.
func (p *Screen) activeSeats() []*localSeat {
	active := slices.DeleteFunc(slices.Clone(p.seats), func(seat *localSeat) bool {
		return seat.End != nil || seat.Playing() && seat.View.Defeated(seat.Seat)
	})
	slices.SortFunc(active, func(a, b *localSeat) int { return a.Seat - b.Seat })
	return active
}

// firstActiveSeat returns the first active seat that matches, or nil.
func (p *Screen) firstActiveSeat(matches func(*localSeat) bool) *localSeat {
	active := p.activeSeats()
	if i := slices.IndexFunc(active, matches); i >= 0 {
		return active[i]
	}
	return nil
}

// seatOnTurn returns the seat at this terminal whose turn it is, or nil.
func (p *Screen) seatOnTurn() *localSeat {
	return p.firstActiveSeat(func(seat *localSeat) bool { return seat.View != nil && seat.View.OnTurn(seat.Seat) })
}

func (p *Screen) playsHere(seat int) bool {
	return slices.ContainsFunc(p.seats, func(local *localSeat) bool { return local.Seat == seat })
}

// hasPeopleElsewhere reports whether a seat belongs to a person at another terminal, even if a bot stands in for them.
func (p *Screen) hasPeopleElsewhere() bool {
	return slices.ContainsFunc(p.public.Players, func(player table.Player) bool {
		return !p.playsHere(player.Seat) && (player.StandIn || !player.Display.IsBot())
	})
}

// isHost reports whether the table runs in this program.
func (p *Screen) isHost() bool { return p.sitting.Hold != nil }
