package play

import (
	"jadewar/internal/base/i18n"
	"jadewar/table"
	"jadewar/tui/internal/view"
)

// status returns the text of the status line: what the table is waiting for, or else the board's own status.
func (p *Screen) status() string {
	s := &p.public.State
	switch {
	case p.public.Lost && p.club == nil:
		return p.T("The host is out of reach. Trying again…")
	case p.public.Lost:
		return p.T("The club is out of reach. Trying again…")
	case p.finished != nil && s.Clock != nil && s.Clock.Running && p.seatOnTurn() != nil:
		return p.T("The next game has begun, and your clock is running. Press enter.")
	case p.finished != nil:
		return p.T("The next game has begun. Press enter when you have seen enough of this one.")
	case p.askedSeat() != nil && !s.Held():
		return p.T("%s asks for PEACE: y or n. Play goes on meanwhile.", s.Player(s.Question.By).Name)
	case p.askedSeat() != nil:
		return p.pendingQuestion()
	case p.isCancelled(&p.public.Mirror):
		return p.T("The game was cancelled, and has no result.")
	}
	return p.playStatus()
}

// playStatus returns the status of a connected table that has no question for this terminal.
func (p *Screen) playStatus() string {
	s := &p.public.State
	away := awaySeats(s)
	isOut := len(p.seats) > 0 && len(p.activeSeats()) == 0 && s.Playing()
	isAwaiting := len(away) > 0 && p.seatOnTurn() == nil && !isDeploying(p.viewer())
	isPaused := s.Clock != nil && s.Clock.Paused
	switch pointedAt := p.board.PointedAt(); {
	case p.refusal(table.Swap) == nil:
		return p.T("Your move. Or press W to swap roles, and take that first move as yours.")
	case isAwaiting && pointedAt != "":
		return i18n.JoinSentences(p.T("Away: %s.", view.Names(p.Language, s, away)), pointedAt)
	case isAwaiting:
		return p.T("Away: %s. Press L for the seats.", view.Names(p.Language, s, away))
	case s.Held():
		return p.T("Waiting for %s to answer.", view.Names(p.Language, s, s.Question.Waiting))
	case isOut && pointedAt == "" && !p.hasPeopleElsewhere():
		return p.T("You are out, and the bots play on. If you quit, you can continue later.")
	case isPaused && pointedAt != "":
		return i18n.JoinSentences(p.T("The clock is stopped."), pointedAt)
	case isPaused:
		return p.T("The clock is stopped. Press P to go on.")
	case p.hasDeadline() && pointedAt == "":
		// A small card has no room for the deadline.
		return p.board.Status() + " (" + view.TimeLeft(p.Language, p.sitting.Due().Sub(p.Now())) + ")"
	}
	return p.board.Status()
}

// awaySeats returns the seats whose players are away and still needed.
func awaySeats(s *table.State) []int {
	var away []int
	for _, player := range s.Players {
		if player.Away && !s.Over() && (s.View == nil || !s.View.Defeated(player.Seat)) {
			away = append(away, player.Seat)
		}
	}
	return away
}
