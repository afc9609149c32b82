package table

import (
	"slices"
	"strconv"
)

func (t *Table) newGame() error {
	game, swap := t.game.Next()
	next, winners := t.sitting.clone(), t.match.View(Onlooker).Winners
	next.Number, next.Setup = next.Number+1, game.Setup()
	for i := range next.Places {
		p := &next.Places[i]
		if slices.Contains(winners, p.Seat) {
			p.Wins++
		}
		if p.Open || p.Left && t.away(p.Seat) {
			p.vacate()
		}
		if p.StandIn && p.Token == "" {
			// Nobody owns the bot's next army, so nobody may claim it.
			p.StandIn, p.Name = false, BotName(p.Seat)
		}
		p.Ready, p.Notes, p.Left, p.Claimed, p.Blind = false, "", false, false, false
	}
	a, b := next.Places[0].Seat, next.Places[1].Seat
	if swap {
		next.swap(a, b)
	}
	if err := t.change(next, game, nil); err != nil {
		return err
	}
	if swap {
		t.swapPresence(a, b)
	}
	t.publish(Update{Reset: true})
	return nil
}

func (t *Table) quit(s *seat) error {
	place := *t.sitting.Place(s.number)
	var edit func(*Place)
	switch {
	case t.defeated(s.number):
		// The seat stays shut: a newcomer in it could see every piece.
		edit = func(p *Place) { p.Left = true }
	case !t.playing() && place.Display == LAN:
		edit = (*Place).vacate
		if t.match != nil {
			edit = func(p *Place) { p.Left = true }
		}
	default:
		t.finish(ErrQuit.With(place.Name))
		return nil
	}
	if err := t.amend(s.number, edit); err != nil {
		return err
	}
	if !s.gone {
		t.dismiss(s, ErrLeft)
	}
	t.hostLeft = t.hostLeft || place.Display == Here
	if !t.playing() {
		t.question = nil
	}
	t.publish(Update{})
	if !slices.ContainsFunc(t.sitting.Places, func(p Place) bool { return !p.Left && (p.StandIn || !p.Display.IsBot()) }) {
		t.finish(ErrQuit.With(place.Name))
	}
	return nil
}

// changeSeat moves a player to a free seat. Their layout goes with them.
func (t *Table) changeSeat(s *seat, text string) error {
	wanted, err := t.namedSeat(text)
	if err != nil {
		return err
	}
	if err := t.checkFree(wanted); err != nil {
		return err
	}
	from, next := s.number, t.sitting.clone()
	next.swap(from, wanted)
	left, taken := next.Place(from), next.Place(wanted)
	left.Colour, taken.Colour = taken.Colour, left.Colour
	left.vacate()
	taken.Ready = false
	if taken.Name == DefaultName(from) {
		taken.Name = DefaultName(wanted)
	}
	if err := t.change(next, t.game, nil); err != nil {
		return err
	}
	t.question = nil
	t.swapPresence(from, wanted)
	t.publish(Update{Reset: true})
	return nil
}

func (t *Table) namedSeat(text string) (int, error) {
	seat, err := strconv.Atoi(text)
	if err != nil || t.sitting.Place(seat) == nil {
		return 0, ErrNoSeat.With(strconv.Quote(CleanName(text)))
	}
	return seat, nil
}

func (t *Table) swapPresence(a, b int) {
	t.presence[a], t.presence[b] = t.presence[b], t.presence[a]
	for _, number := range [...]int{a, b} {
		if s := t.presence[number].seat; s != nil {
			s.number = number
		}
	}
	t.talk.swap(a, b)
}
