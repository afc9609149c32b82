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
	if nearest := min(len(m.Events)/keepEvery, len(c.kept)-1); len(m.Events) < c.told || nearest*keepEvery > c.told {
		c.history, c.told = c.kept[nearest].Clone(), nearest*keepEvery
	}
	for ; c.told < len(m.Events); c.told++ {
		if c.told == len(c.kept)*keepEvery {
			c.kept = append(c.kept, c.history.Clone())
		}
		c.history.Add(games.ReportOf(m.Events[c.told]))
	}
}
