package table

import (
	"slices"
	"strconv"
)

func (t *Table) newGame() error {
	game, swap := t.game.Next()
	for _, p := range t.sitting.Places {
		// With nothing to deploy, the game and its clock would start without them.
		if t.sitting.Terms.Forfeit && !game.Traits().Deploys && t.away(p.Seat) && !p.Left {
			return ErrAway.With(p.Name)
		}
	}
	next, winners := t.sitting.clone(), t.match.View(Onlooker).Winners
	next.Number, next.Setup, next.Swapped = next.Number+1, game.Setup(), false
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
	place, forfeits := *t.sitting.Place(s.number), t.sitting.Terms.Forfeit && t.playing()
	if forfeits {
		if err := t.forfeit(s.number); err != nil {
			return err
		}
	}
	var edit func(*Place)
	switch {
	case forfeits, t.defeated(s.number):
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
	return t.trade(s.number, wanted)
}

// trade changes two seats' players over, before a game. Each takes their layout along, and the seats keep their colours.
func (t *Table) trade(a, b int) error {
	next := t.sitting.clone()
	next.swap(a, b)
	p, q := next.Place(a), next.Place(b)
	p.Colour, q.Colour = q.Colour, p.Colour
	for from, moved := range map[int]*Place{b: p, a: q} {
		if moved.Ready = false; moved.Open {
			moved.vacate()
		} else if moved.Name == DefaultName(from) {
			moved.Name = DefaultName(moved.Seat)
		}
	}
	if err := t.change(next, t.game, nil); err != nil {
		return err
	}
	t.question = nil
	t.swapPresence(a, b)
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
	allowance := &t.clock.disconnectAllowance
	allowance[a].left, allowance[b].left = allowance[b].left, allowance[a].left
	t.talk.swap(a, b)
}
