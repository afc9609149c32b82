package play

import (
	"time"

	"jadewar/table"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/view"
)

// Time is short when a tenth of it is left, within these bounds. On a very fast clock it is the last third.
const (
	minLowTime = 10 * time.Second
	maxLowTime = time.Minute
)

// A lowTimeBell remembers which clocks the bell has rung for, and when they are next checked.
type lowTimeBell struct {
	// rungInGame has, for each seat, the game in which the bell last rang for its clock.
	rungInGame [table.MaxSeats]occasion
	// nextCheck is when the earliest timer fires. It is zero if no timer is known to be set.
	nextCheck time.Time
}

// Badge implements [view.Stage]. It returns a player's clock, a spinner while a bot or a hint is searching, or a word
// for a player who is absent.
func (p *Screen) Badge(f *boardui.Frame, player table.Player) string {
	switch {
	case p.finished != nil:
		return ""
	case p.hasDeadline() && p.isOnTurn(player.Seat):
		f.RedrawIn(time.Minute)
		return view.TimeLeft(p.Language, p.sitting.Due().Sub(f.Now))
	case p.isSearching(player):
		return f.Spinner()
	case player.Open:
		return p.T("free")
	case player.StandIn:
		return p.T("bot")
	case player.Away && !p.clockRuns(player.Seat):
		return p.T("away")
	}
	left, hasClock := p.timeLeft(player.Seat, f.Now)
	if !hasClock {
		return ""
	}
	if p.clockRuns(player.Seat) && left > 0 {
		f.RedrawIn((left-1)%time.Second + 1)
	}
	return view.Minutes(left)
}

// ShortOfTime implements [view.Stage]. It changes only when the clock's second does, so it needs no redraw of its own.
func (p *Screen) ShortOfTime(seat int) bool {
	left, hasClock := p.timeLeft(seat, p.Now())
	return hasClock && p.finished == nil && left <= lowTime(&p.public.State)
}

func (p *Screen) isOnTurn(seat int) bool { return p.public.Playing() && p.public.View.OnTurn(seat) }

func (p *Screen) clockRuns(seat int) bool {
	return p.isOnTurn(seat) && p.public.Clock != nil && p.public.Clock.Running
}

// isSearching reports whether a spinner stands in for a player's clock. It never hides a clock for the whole game.
func (p *Screen) isSearching(player table.Player) bool {
	s := &p.public.State
	isStopped := s.Held() || p.public.Lost || s.Clock != nil && s.Clock.Paused
	isBusy := p.hint.Running() || player.Display.IsBot()
	return p.isOnTurn(player.Seat) && isBusy && !isStopped && s.Terms.GameMillis == 0
}

// timeLeft returns the time on a seat's clock. With a time for each move, only the seat on turn has a clock.
func (p *Screen) timeLeft(seat int, now time.Time) (left time.Duration, hasClock bool) {
	s := &p.public.State
	switch {
	case s.Clock == nil || !s.Playing() || seat < 0 || seat >= table.MaxSeats:
		return 0, false
	case p.clockRuns(seat):
		return max(s.Clock.Left()-now.Sub(p.stateTime), 0), true
	case p.isOnTurn(seat):
		return s.Clock.Left(), true
	case s.Terms.GameMillis > 0 && !s.View.Defeated(seat):
		return time.Duration(s.Clock.BankMillis[seat]) * time.Millisecond, true
	}
	return 0, false
}

// lowTime returns the time left from which a clock counts as nearly out. It is a whole number of seconds.
func lowTime(s *table.State) time.Duration {
	limit := time.Duration(s.ClockMillis) * time.Millisecond
	if s.Terms.GameMillis > 0 {
		limit = time.Duration(s.Terms.GameMillis) * time.Millisecond
	}
	return min(max(limit/10, minLowTime), maxLowTime, limit/3).Truncate(time.Second)
}

// checkLowTime reports whether the bell should ring, because a clock of this terminal has just become short of time.
// A time for each move rings once in a turn. A time for the game rings once in the game, even if increments lift it.
func (p *Screen) checkLowTime() bool {
	s := &p.public.State
	ring := false
	for _, local := range p.seats {
		left, hasClock := p.timeLeft(local.Seat, p.Now())
		untilLow := left - lowTime(s)
		rung := &p.bells.lowTime.rungInGame[local.Seat]
		if s.Terms.GameMillis == 0 && (!hasClock || untilLow > 0) {
			*rung = occasion{}
		}
		switch {
		case !p.clockRuns(local.Seat) || p.public.Lost:
		case untilLow > 0:
			p.checkLowTimeIn(untilLow)
		default:
			isNew := rung.advance(s.Moment.Number)
			ring = ring || isNew
		}
	}
	return ring
}

// checkLowTimeIn sets a timer, unless an earlier one is set. Timers cannot be cancelled, so this keeps them few.
func (p *Screen) checkLowTimeIn(delay time.Duration) {
	bell := &p.bells.lowTime
	due := p.Now().Add(delay)
	if !bell.nextCheck.IsZero() && !bell.nextCheck.After(due) {
		return
	}
	bell.nextCheck = due
	p.After(delay, func() {
		if bell.nextCheck.Equal(due) && p.IsOpen(p) {
			bell.nextCheck = time.Time{}
			p.announce()
		}
	})
}

// hasDeadline reports whether the game is by correspondence, and the deadline for its next move is known.
func (p *Screen) hasDeadline() bool {
	return p.sitting.Due != nil && p.public.Playing() && !p.sitting.Due().IsZero()
}
