package table

import "slices"

// publish sends everyone u with their own new state. With Reset, it sends everything.
func (t *Table) publish(u Update) {
	t.syncClock()
	if u.Reset {
		u.Events, u.Talk = slices.Clip(t.events), t.talk.all()
	}
	var public *State
	for s := range t.everyone {
		switch {
		case s.number != Onlooker:
			u.State = t.state(s.number)
		case public == nil:
			public = t.state(Onlooker)
			fallthrough
		default:
			u.State = public
		}
		s.push(u)
	}
}

// snapshot returns the update that brings a newcomer up to date.
func (t *Table) snapshot(viewer int) Update {
	return Update{Reset: true, State: t.state(viewer), Events: slices.Clip(t.events), Talk: t.talk.all()}
}

// State returns what a viewer may see of the sitting, and of its match after a number
// of steps. The match is nil until the game begins. This is the one filter between a table and a seat.
func (s *Sitting) State(viewer int, match Match, steps int) *State {
	state := &State{Moment: Moment{s.Number, steps}, Seat: viewer, Setup: s.Setup, ClockMillis: s.Clock.Milliseconds(), NoDeductions: s.NoDeductions}
	state.Terms, state.Swapped = s.Terms, s.Swapped
	var own Place
	for _, place := range s.Places {
		state.Players = append(state.Players, place.Player)
		if place.Seat == viewer {
			own = place
		}
	}
	state.Layout, state.Notes = own.Layout, own.Notes
	if match == nil {
		return state
	}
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

// state adds what only a running table knows: its question, its clock, who is away, and this game's wins.
func (t *Table) state(viewer int) *State {
	s := t.sitting.State(viewer, t.match, len(t.events))
	s.Question, s.Clock = t.question, t.clockState()
	for i, p := range s.Players {
		s.Players[i].Away = t.away(p.Seat)
		if s.View != nil && slices.Contains(s.View.Winners, p.Seat) {
			s.Players[i].Wins++
		}
	}
	return s
}

func (t *Table) away(seat int) bool {
	return t.presence[seat].seat == nil && !t.sitting.Place(seat).Open
}
