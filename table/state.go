package table

import "slices"

// publish sends an update to everyone, adding each viewer's own state. If u.Reset is set, it also adds all the events
// and all the talk.
func (t *Table) publish(u Update) {
	t.syncClock()
	if u.Reset {
		u.Events = slices.Clip(t.events)
		u.Talk = t.talk.all()
	}
	var public *State // All the onlookers share one state.
	for s := range t.everyone {
		if s.number == Onlooker {
			if public == nil {
				public = t.state(Onlooker)
			}
			u.State = public
		} else {
			u.State = t.state(s.number)
		}
		s.push(u)
	}
}

// snapshot returns the update that brings a newcomer up to date.
func (t *Table) snapshot(viewer int) Update {
	return Update{Reset: true, State: t.state(viewer), Events: slices.Clip(t.events), Talk: t.talk.all()}
}

// State returns what a viewer may see of the sitting, and of its match after a number of steps. The match is nil until
// the game begins. Every state that a seat receives is made here, so this is where secrets are filtered out.
func (s *Sitting) State(viewer int, match Match, steps int) *State {
	state := &State{
		Moment:       Moment{Number: s.Number, Steps: steps},
		Seat:         viewer,
		Setup:        s.Setup,
		ClockMillis:  s.Clock.Milliseconds(),
		NoDeductions: s.NoDeductions,
		Terms:        s.Terms,
		Swapped:      s.Swapped,
	}
	var own Place
	for _, place := range s.Places {
		state.Players = append(state.Players, place.Player)
		if place.Seat == viewer {
			own = place
		}
	}
	state.Layout = own.Layout
	state.Notes = own.Notes
	if match == nil {
		return state
	}
	// A Blind player took the seat after its defeat. Until the game ends, they see only what is public and the
	// seat's own layout. Everyone else gets their full view.
	if _, playing := match.Turn(); !playing || !own.Blind {
		state.View = new(match.View(viewer))
		return state
	}
	state.View = new(match.View(Onlooker))
	if state.View.Layouts != nil {
		state.View.Layouts[viewer] = own.Layout
	}
	return state
}

// state returns a viewer's state, including what is not saved: the question, the clock, who is away, and the win in a
// game that has just ended.
func (t *Table) state(viewer int) *State {
	s := t.sitting.State(viewer, t.match, len(t.events))
	s.Question = t.question
	s.Clock = t.clockState()
	var winners []int
	if s.View != nil {
		winners = t.countedWinners(s.View.Winners)
	}
	for i, p := range s.Players {
		s.Players[i].Away = t.isAway(p.Seat)
		if slices.Contains(winners, p.Seat) {
			s.Players[i].Wins++
		}
	}
	return s
}

// isAway reports whether a seat has a player who is not connected.
func (t *Table) isAway(seat int) bool {
	return t.presence[seat].seat == nil && !t.sitting.Place(seat).Open
}
