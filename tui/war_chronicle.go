package tui

import (
	"jadewar/fourstate"
	"jadewar/table"
	"jadewar/table/games"
)

// keepEvery is how many events lie between two kept positions, so that stepping
// back replays at most that many, however long the game.
const keepEvery = 128

// A chronicle keeps the public history of a war in step with a mirror's events.
type chronicle struct {
	history *fourstate.History // nil until the war begins
	number  int
	told    int
	kept    []*fourstate.History
}

func (c *chronicle) follow(m *table.Mirror, rules fourstate.Rules) {
	if m.View == nil {
		*c = chronicle{}
		return
	}
	if c.history == nil || c.number != m.Moment.Number {
		*c = chronicle{history: fourstate.NewHistory(rules), number: m.Moment.Number}
	}
	c.seek(m.Events)
}

// seek makes the history that of some events, which start as all that it has been given before did.
func (c *chronicle) seek(events []table.Event) {
	if nearest := min(len(events)/keepEvery, len(c.kept)-1); len(events) < c.told || nearest*keepEvery > c.told {
		c.history, c.told = c.kept[nearest].Clone(), nearest*keepEvery
	}
	for ; c.told < len(events); c.told++ {
		if c.told == len(c.kept)*keepEvery {
			c.kept = append(c.kept, c.history.Clone())
		}
		c.history.Add(games.ReportOf(events[c.told]))
	}
}

// lastStand returns the end of a war with the armies that its last step defeated
// still in place, face up, since that is what their enemies most want to see.
func (c *chronicle) lastStand(m *table.Mirror, end *fourstate.View) *fourstate.View {
	last := len(m.Events) - 1
	if c.history == nil || !m.Over() || last < 0 {
		return end
	}
	c.seek(m.Events[:last])
	history, report := c.history.Clone(), games.ReportOf(m.Events[last])
	c.seek(m.Events)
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
