package warview

import (
	"jadewar/fourstate"
	"jadewar/table"
	"jadewar/table/games"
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
		t.history.Add(games.ReportOf(events[t.told]))
	}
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
	t.seek(m.Events)
	report.Defeats = [4]fourstate.Cause{}
	history.Add(report)
	seen, layouts := fourstate.Sighting{Rules: end.Rules(), Viewer: end.Viewer(), Turn: end.Turn(), Over: true}, games.LayoutsOf(m.View)
	for p := range fourstate.Point(fourstate.Points) {
		if career, there := history.Career(p); there {
			seen.Pieces[p] = fourstate.Piece{Seat: career.Seat(), Kind: layouts[career.Seat()][career.Home.Slot()]}
		}
	}
	return seen.View()
}
