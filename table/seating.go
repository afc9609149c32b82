package table

import (
	"slices"
	"strconv"
)

// newGame starts the next game of the sitting.
func (t *Table) newGame() error {
	game, swapsSeats := t.game.Next()
	for _, p := range t.sitting.Places {
		// A game without deployment begins at once, so an absent player's clock would start without them.
		if t.sitting.Terms.Forfeit && !game.Traits().Deploys && t.isAway(p.Seat) && !p.Left {
			return ErrAway.With(p.Name)
		}
	}
	next := t.sitting.clone()
	next.Number++
	next.Setup = game.Setup()
	next.Swapped = false
	winners := t.countedWinners(t.match.View(Onlooker).Winners)
	for i := range next.Places {
		t.resetForNextGame(&next.Places[i], winners)
	}
	// If the game asks for it, the players of these two seats change places.
	a, b := next.Places[0].Seat, next.Places[1].Seat
	if swapsSeats {
		next.swap(a, b)
	}
	if err := t.commit(next, game, nil); err != nil {
		return err
	}
	if swapsSeats {
		t.swapPresence(a, b)
	}
	t.publish(Update{Reset: true})
	return nil
}

// countedWinners returns the winners of the current game, or nil if [Config.CountsAsWin] says that it does not count.
func (t *Table) countedWinners(winners []int) []int {
	if len(winners) == 0 || t.countsAsWin == nil {
		return winners
	}
	steps := make([]Step, len(t.events))
	for i, event := range t.events {
		steps[i] = event.Step
	}
	if !t.countsAsWin(t.game, t.sitting.Swapped, steps) {
		return nil
	}
	return winners
}

// resetForNextGame counts a place's win, frees it if its player has left, and clears what belonged to the last game.
func (t *Table) resetForNextGame(p *Place, winners []int) {
	if slices.Contains(winners, p.Seat) {
		p.Wins++
	}
	if p.Open || p.Left && t.isAway(p.Seat) {
		p.vacate()
	}
	if p.StandIn && p.Token == "" {
		// Nobody owns the bot's next army, so nobody may claim it.
		p.StandIn = false
		p.Name = BotName(p.Seat)
	}
	p.Ready = false
	p.Notes = ""
	p.Left = false
	p.Claimed = false
	p.Blind = false
}

// quit takes a player away from the table. It ends the sitting if the others cannot go on without that player.
func (t *Table) quit(s *seat) error {
	place := *t.sitting.Place(s.number)
	forfeits := t.sitting.Terms.Forfeit && t.playing()
	if forfeits {
		if err := t.forfeit(s.number); err != nil {
			return err
		}
	}
	markLeft := func(p *Place) { p.Left = true }
	var edit func(*Place)
	switch {
	case forfeits, t.isDefeated(s.number):
		// The seat stays closed, because a newcomer in it could see every piece.
		edit = markLeft
	case t.playing() || place.Display != LAN:
		// The game cannot go on without this player, or the player is not a guest whom another could replace.
		t.finish(ErrQuit.With(place.Name))
		return nil
	case t.match != nil:
		// The game is over. Its result still names the player, so the seat opens only for the next game.
		edit = markLeft
	default:
		// The game has not begun, so the seat opens at once.
		edit = (*Place).vacate
	}
	if err := t.updatePlace(s.number, edit); err != nil {
		return err
	}
	if !s.dismissed {
		t.dismiss(s, ErrLeft)
	}
	t.hostLeft = t.hostLeft || place.Display == Here
	if !t.playing() {
		t.question = nil
	}
	t.publish(Update{})
	if !slices.ContainsFunc(t.sitting.Places, isRemainingPerson) {
		t.finish(ErrQuit.With(place.Name))
	}
	return nil
}

// isRemainingPerson reports whether a place is for a person who has not quit, even if a bot stands in for them.
func isRemainingPerson(p Place) bool { return !p.Left && (p.StandIn || !p.Display.IsBot()) }

// changeSeat moves a player to a free seat. Their layout goes with them.
func (t *Table) changeSeat(s *seat, text string) error {
	wanted, err := t.parseSeat(text)
	if err != nil {
		return err
	}
	if err := t.checkFree(wanted); err != nil {
		return err
	}
	return t.trade(s.number, wanted)
}

// trade exchanges the players of two seats before a game. Each player keeps their layout, and each seat its colour.
func (t *Table) trade(a, b int) error {
	next := t.sitting.clone()
	next.swap(a, b)
	p, q := next.Place(a), next.Place(b)
	p.Colour, q.Colour = q.Colour, p.Colour
	// The key is the seat from which the player came. A default name such as "PLAYER 1" changes with the seat.
	for from, moved := range map[int]*Place{b: p, a: q} {
		moved.Ready = false
		if moved.Open {
			moved.vacate()
		} else if moved.Name == DefaultName(from) {
			moved.Name = DefaultName(moved.Seat)
		}
	}
	if err := t.commit(next, t.game, nil); err != nil {
		return err
	}
	t.question = nil
	t.swapPresence(a, b)
	t.publish(Update{Reset: true})
	return nil
}

func (t *Table) parseSeat(text string) (int, error) {
	seat, err := strconv.Atoi(text)
	if err != nil || t.sitting.Place(seat) == nil {
		return 0, ErrNoSeat.With(strconv.Quote(CleanName(text)))
	}
	return seat, nil
}

// swapPresence exchanges everything about two seats that is not saved: their connections, their talk, and the
// time for which each may still be disconnected.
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
