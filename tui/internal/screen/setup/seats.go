package setup

import (
	"cmp"
	"slices"

	"jadewar/table"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/view"
)

// mixed stands for seats that do not all have the same kind of player.
const mixed table.Display = "mixed"

// An entrant is the player who is to take a seat.
type entrant struct {
	// name is empty unless the player has been given a name of their own.
	name    *component.Input
	colour  string
	display table.Display
	wins    int
	// isUser marks the user of this terminal, so that their name stays with them when the seats are swapped.
	isUser bool
}

type seatAndDisplay struct {
	seat    int
	display table.Display
}

func newEntrant(p table.Player) entrant {
	name := table.CleanName(p.Name)
	if _, isDefault := view.DefaultNumber(p.Name); isDefault {
		name = ""
	}
	return entrant{name: component.NewInput(name, table.MaxName), colour: p.Colour, display: p.Display, wins: p.Wins}
}

// seats returns the seats that the chosen rules use.
func (s *Screen) seats() []int { return s.options.Game().Traits().Seats }

// findSeat returns the first seat in use whose entrant matches, or [view.Nobody].
func (s *Screen) findSeat(matches func(entrant) bool) int {
	for _, seat := range s.seats() {
		if matches(s.entrants[seat]) {
			return seat
		}
	}
	return view.Nobody
}

// findLocal returns the seat of the player at this keyboard who has been given a name, or [view.Nobody].
func (s *Screen) findLocal(name string) int {
	return s.findSeat(func(e entrant) bool { return e.display == table.Here && name != "" && e.name.Value() == name })
}

// ownSeat returns the user's seat. If nobody plays at this keyboard, it returns the first seat.
func (s *Screen) ownSeat() int {
	if seat := s.findSeat(func(e entrant) bool { return e.display == table.Here && e.isUser }); seat != view.Nobody {
		return seat
	}
	if seat := s.findSeat(func(e entrant) bool { return e.display == table.Here }); seat != view.Nobody {
		return seat
	}
	return s.seats()[0]
}

func (s *Screen) hasGuests() bool {
	return s.findSeat(func(e entrant) bool { return e.display == table.LAN }) != view.Nobody
}

// others returns the kind of player that all the seats but the user's own have. It returns mixed if they differ, or
// if the user has no seat. An ally may be a stronger bot than the others.
func (s *Screen) others() table.Display {
	own := s.ownSeat()
	seats := s.seats()
	// The next seat is always an opponent's.
	chosen := s.entrants[seats[(slices.Index(seats, own)+1)%len(seats)]].display
	for _, seat := range seats {
		display := s.entrants[seat].display
		if seat != own && display != chosen && display != view.Companion(s.options.Game().Traits(), own, seat, chosen) {
			return mixed
		}
	}
	if s.entrants[own].display != table.Here {
		return mixed
	}
	return chosen
}

// setOthers gives the user a seat, and every other seat to one kind of player.
func (s *Screen) setOthers(display table.Display) {
	own := s.ownSeat()
	for seat := range s.entrants {
		if seat == own {
			s.replace(seat, table.Here)
		} else {
			s.replace(seat, view.Companion(s.options.Game().Traits(), own, seat, display))
		}
		s.entrants[seat].isUser = seat == own
	}
}

// replace gives a seat to a kind of player, unless it has one of that kind.
func (s *Screen) replace(seat int, display table.Display) {
	old := s.entrants[seat]
	if old.display == display {
		return
	}
	key := seatAndDisplay{seat: seat, display: display}
	next, found := s.replaced[key]
	if !found {
		next = newEntrant(table.Player{Display: display})
	}
	delete(s.replaced, key)
	next.colour = old.colour
	s.replaced[seatAndDisplay{seat: seat, display: old.display}] = old
	s.entrants[seat] = next
}

// swap exchanges the players of a game for two. In a game for four, it gives seat 0 its next partner.
func (s *Screen) swap() {
	e := &s.entrants
	e[s.ownSeat()].isUser = true
	clear(s.replaced)
	if seats := s.seats(); len(seats) == 2 {
		e[seats[0]], e[seats[1]] = e[seats[1]], e[seats[0]]
	} else {
		e[1], e[2], e[3] = e[2], e[3], e[1]
	}
}

// automaticName returns the name of a seat's player if none is typed. The user is named from the settings, or else by
// their login, unless another player has that name. It goes into the plan, so every player's screen shows the same.
func (s *Screen) automaticName(seat int) string {
	display := s.entrants[seat].display
	if display.IsBot() {
		return table.BotName(seat)
	}
	name := cmp.Or(s.Chosen.Name, table.CleanName(s.Login))
	isTaken := s.findSeat(func(e entrant) bool { return table.CleanName(e.name.Value()) == name }) != view.Nobody
	if seat != s.ownSeat() || display != table.Here || name == "" || isTaken {
		return table.DefaultName(seat)
	}
	return name
}

func (s *Screen) player(seat int) table.Player {
	e := s.entrants[seat]
	name := cmp.Or(table.CleanName(e.name.Value()), s.automaticName(seat))
	return table.Player{Seat: seat, Name: name, Colour: e.colour, Display: e.display, Wins: e.wins}
}

func (s *Screen) players() []table.Player {
	var players []table.Player
	for _, seat := range s.seats() {
		players = append(players, s.player(seat))
	}
	return players
}

// shownPlayers returns the players under the names that the board will show.
func (s *Screen) shownPlayers() []table.Player {
	return view.Named(s.Context.Context, s.players(), view.Nobody)
}
