package table

import "slices"

// publish sends everyone u with their own new state. With Reset, it sends everything.
func (t *Table) publish(u Update) {
	t.runClock()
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

// state is the single filter between the table and a seat.
func (t *Table) state(viewer int) *State {
	s := &State{
		Moment: t.moment(), Seat: viewer, Setup: t.sitting.Setup,
		Question: t.question, Clock: t.clockState(), ClockMillis: t.sitting.Clock.Milliseconds(), NoDeductions: t.sitting.NoDeductions,
	}
	if t.match != nil {
		s.View = new(t.view(viewer))
	}
	for _, place := range t.sitting.Places {
		player := place.Player
		player.Away = t.away(place.Seat)
		if s.View != nil && slices.Contains(s.View.Winners, place.Seat) {
			player.Wins++
		}
		s.Players = append(s.Players, player)
		if place.Seat == viewer {
			s.Layout, s.Notes = place.Layout, place.Notes
		}
	}
	return s
}

func (t *Table) view(viewer int) View {
	place := t.sitting.Place(viewer)
	if place == nil || !place.Blind || !t.playing() {
		return t.match.View(viewer)
	}
	view := t.match.View(Onlooker)
	if view.Layouts != nil {
		view.Layouts[viewer] = place.Layout
	}
	return view
}

func (t *Table) away(seat int) bool {
	return t.presence[seat].seat == nil && !t.sitting.Place(seat).Open
}
