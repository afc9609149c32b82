package warview

import (
	"cmp"

	"jadewar/fourstate"
	"jadewar/table"
	"jadewar/table/games"
)

// snapshotInterval is how many events lie between two snapshots, so that stepping
// back replays at most that many, however long the game.
const snapshotInterval = 128

// A timeline keeps the public history of a war in step with a mirror's events.
type timeline struct {
	history   *fourstate.History // nil until the war begins
	rules     fourstate.Rules
	number    int // of the game in its sitting
	applied   int // how many events the history has
	snapshots []*fourstate.History
	entries   []entry // one for each event that it has been given
}

// An entry is what is public of an event and of the war until then, beyond what the event says itself.
type entry struct {
	move               int               // the number of the latest move
	attacker, defender fourstate.Point   // where those of a move were deployed
	route              []fourstate.Point // the points that a move passed
	dead               []fourstate.Point // where the pieces that have died in play were deployed
	skips              [4]uint8
	colours            [4]fourstate.Point // where they have been shown, or 0
}

func (t *timeline) follow(m *table.Mirror, rules fourstate.Rules) {
	if m.View == nil {
		*t = timeline{}
		return
	}
	if t.history == nil || t.number != m.Moment.Number {
		*t = timeline{history: fourstate.NewHistory(rules), rules: rules, number: m.Moment.Number}
	}
	t.seek(m.Events)
}

// seek makes the history that of some events, which start as all that it has been given before did.
func (t *timeline) seek(events []table.Event) {
	nearest := min(len(events)/snapshotInterval, len(t.snapshots)-1)
	if len(events) < t.applied || nearest*snapshotInterval > t.applied {
		t.history, t.applied = t.snapshots[nearest].Clone(), nearest*snapshotInterval
	}
	for ; t.applied < len(events); t.applied++ {
		if t.applied == len(t.snapshots)*snapshotInterval {
			t.snapshots = append(t.snapshots, t.history.Clone())
		}
		report := games.ReportOf(events[t.applied])
		if t.applied < len(t.entries) {
			t.history.Add(report)
			continue
		}
		e := t.next(events[t.applied].Verb, report)
		t.history.Add(report)
		e.route = t.history.Latest(report.Seat).Route
		t.entries = append(t.entries, e)
	}
}

// after returns the entry of the last of so many events.
func (t *timeline) after(events int) entry {
	if events == 0 || events > len(t.entries) {
		return entry{}
	}
	return t.entries[events-1]
}

func (t *timeline) next(verb table.Verb, report fourstate.Report) entry {
	e := t.after(t.applied)
	if report.Moved {
		attacker, _ := t.history.Career(report.Move.From)
		defender, _ := t.history.Career(report.Move.To)
		e.move++
		e.attacker, e.defender = attacker.Home, defender.Home
		if report.Outcome == fourstate.Wins || report.Outcome == fourstate.Both {
			e.dead = append(e.dead, e.defender)
		}
		if report.Outcome == fourstate.Loses || report.Outcome == fourstate.Both || t.rules.Perishes(report.Move.To) {
			e.dead = append(e.dead, e.attacker)
		}
	}
	if verb == table.Skip {
		e.skips[report.Seat]++
	}
	for seat, at := range report.Shown {
		e.colours[seat] = cmp.Or(at, e.colours[seat])
	}
	return e
}

// position returns the war after some events, with the ranks that the viewer may see now.
func (t *timeline) position(m *table.Mirror, now *fourstate.View, events int) *fourstate.View {
	t.seek(m.Events[:events])
	return viewOf(t.history, m, now, t.after(events).colours)
}

func viewOf(
	history *fourstate.History,
	m *table.Mirror,
	now *fourstate.View,
	colours [4]fourstate.Point,
) *fourstate.View {
	seen := fourstate.Sighting{Rules: now.Rules(), Viewer: now.Viewer(), Turn: now.Turn()}
	layouts := games.LayoutsOf(m.View)
	for p := range fourstate.Point(fourstate.Points) {
		career, isOccupied := history.Career(p)
		if !isOccupied {
			continue
		}
		seat := career.Seat()
		kind := fourstate.Hidden
		if p == colours[seat] && p != 0 {
			kind = fourstate.Colours
		}
		seen.Pieces[p] = fourstate.Piece{Seat: seat, Kind: cmp.Or(layouts[seat][career.Home.Slot()], kind)}
	}
	return seen.View()
}

// finalPosition returns the end of a war with the armies that its last step defeated
// still in place, face up, since that is what their enemies most want to see.
func (t *timeline) finalPosition(m *table.Mirror, end *fourstate.View) *fourstate.View {
	last := len(m.Events) - 1
	if t.history == nil || !m.Over() || last < 0 {
		return end
	}
	t.seek(m.Events[:last])
	history, report := t.history.Clone(), games.ReportOf(m.Events[last])
	report.Defeats = [4]fourstate.Cause{}
	history.Add(report)
	return viewOf(history, m, end, [4]fourstate.Point{})
}
