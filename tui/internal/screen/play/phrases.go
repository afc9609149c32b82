package play

import (
	"cmp"

	"jadewar/table"
	"jadewar/tui/internal/view"
)

// describeQuestion returns the title and the text for the question that is open.
func (p *Screen) describeQuestion(s *table.State) (title, text string) {
	q := s.Question
	asker := s.Player(q.By).Name
	about := s.Player(q.About).Name
	switch q.Verb {
	case table.Peace:
		return p.T("PEACE"), p.T("%s asks for PEACE. End the war with no winner?", asker)
	case table.Undo:
		return p.T("UNDO"), p.T("%s asks to take back a move. Allow it?", asker)
	case table.Pause:
		return p.T("PAUSE"), p.T("%s asks to stop the clock. Agree?", asker)
	case table.Trade:
		return p.T("SEAT"), p.T("%s asks to change seats with you. Agree?", asker)
	case table.Forfeit:
		return p.T("SEAT"), p.T("%s asks that %s, who is away, surrender. Agree?", asker, about)
	case table.SeatBot:
		if s.Player(q.About).Open {
			bot := cmp.Or(view.DisplayName(p.Language, q.Bot), p.T("bot"))
			return p.T("SEAT"), p.T("%s asks to give free seat %d to the %s. Agree?", asker, q.About, bot)
		}
		return p.T("SEAT"), p.T("%s asks to give the seat of %s to a bot. Agree?", asker, about)
	case table.Release:
		if s.Playing() && p.game.Traits().HasSecrets() {
			text = p.T("%s asks to open the seat of %s. Whoever takes it will see that army. Agree?", asker, about)
			return p.T("SEAT"), text
		}
		return p.T("SEAT"), p.T("%s asks to open the seat of %s to someone else. Agree?", asker, about)
	}
	return "?", p.T("%s asks for %s, which this jadewar does not know. Agree?", asker, q.Verb)
}

// describeNotice returns the text for a notice, or "" for an unknown one.
func (p *Screen) describeNotice(s *table.State, n table.Notice) string {
	name := s.Player(n.Seat).Name
	switch n.Verb {
	case table.Release:
		return p.T("Seat %d is now open to someone else.", n.Seat)
	case table.SeatBot:
		return p.T("A bot now plays seat %d.", n.Seat)
	case table.Forfeit:
		return p.T("%s stayed away, and has surrendered.", name)
	case table.Claim:
		return p.T("%s has taken over the army in seat %d.", name, n.Seat)
	case table.Swap:
		return p.T("%s has swapped roles, and taken over the first move.", name)
	case table.Return:
		return p.T("%s is back.", name)
	}
	return ""
}
