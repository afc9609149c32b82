package warview

import (
	"cmp"

	"jadewar/fourstate"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/boardui"
)

// keepEvery is how many events lie between two kept positions, so that stepping
// back replays at most that many, however long the game.
const keepEvery = 128

// A timeline keeps the public history of a war in step with a mirror's events.
type timeline struct {
	history *fourstate.History // nil until the war begins
	number  int
	told    int
	kept    []*fourstate.History
	entries []entry // one for each event that it has been told of
}

// An entry is what is public of an event and of the war until then, beyond what the event says itself.
type entry struct {
	move               int             // the number of the latest move
	attacker, defender fourstate.Point // where those of a move were deployed
	fought             bool            // there has been a fight
	skips              [4]uint8
	colours            [4]fourstate.Point // where they have been shown, or 0
}

func (t *timeline) follow(m *table.Mirror, rules fourstate.Rules) {
	if m.View == nil {
		*t = timeline{}
		return
	}
	if t.history == nil || t.number != m.Moment.Number {
		*t = timeline{history: fourstate.NewHistory(rules), number: m.Moment.Number}
	}
	t.seek(m.Events)
}

// seek makes the history that of some events, which start as all that it has been given before did.
func (t *timeline) seek(events []table.Event) {
	if nearest := min(len(events)/keepEvery, len(t.kept)-1); len(events) < t.told || nearest*keepEvery > t.told {
		t.history, t.told = t.kept[nearest].Clone(), nearest*keepEvery
	}
	for ; t.told < len(events); t.told++ {
		if t.told == len(t.kept)*keepEvery {
			t.kept = append(t.kept, t.history.Clone())
		}
		report := games.ReportOf(events[t.told])
		if t.told == len(t.entries) {
			t.entries = append(t.entries, t.next(events[t.told].Verb, report))
		}
		t.history.Add(report)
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
	e := t.after(t.told)
	if report.Moved {
		attacker, _ := t.history.Career(report.Move.From)
		defender, _ := t.history.Career(report.Move.To)
		e.move, e.attacker, e.defender = e.move+1, attacker.Home, defender.Home
	}
	e.fought = e.fought || report.Outcome != fourstate.Moves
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
	seen, layouts := fourstate.Sighting{
		Rules:  now.Rules(),
		Viewer: now.Viewer(),
		Turn:   now.Turn(),
	}, games.LayoutsOf(
		m.View,
	)
	for p := range fourstate.Point(fourstate.Points) {
		if career, there := history.Career(p); there {
			seat := career.Seat()
			faceDown := boardui.Pick(p == colours[seat] && p != 0, fourstate.Colours, fourstate.Hidden)
			seen.Pieces[p] = fourstate.Piece{Seat: seat, Kind: cmp.Or(layouts[seat][career.Home.Slot()], faceDown)}
		}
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
