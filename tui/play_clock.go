package tui

import (
	"fmt"
	"time"

	"jadewar/table"
)

// A ticker redraws a running clock once a second, and a spinner faster. Nothing else redraws an idle screen.
type ticker struct {
	since time.Time // when the clock was last heard of
	due   time.Time // of the next redraw, or zero
}

func (p *play) timeLeft() time.Duration {
	c := p.public.Clock
	if c.Running {
		return max(c.Left()-time.Since(p.clock.since), 0)
	}
	return c.Left()
}

func (p *play) tick() {
	var delay time.Duration
	if _, spinning := p.thinker(); spinning {
		delay = thinking.FPS
	} else if c := p.public.Clock; c != nil && c.Running {
		delay = max(p.timeLeft()%time.Second, 50*time.Millisecond)
	}
	due := time.Now().Add(delay)
	if delay == 0 || !p.open() || !p.clock.due.IsZero() && p.clock.due.Before(due) {
		return
	}
	p.clock.due = due
	p.after(delay, func() {
		if p.clock.due.Equal(due) {
			p.clock.due = time.Time{}
			p.tick()
		}
	})
}

func (p *play) badge(player table.Player) string {
	s := &p.public.State
	switch seat, spinning := p.thinker(); {
	case spinning && seat == player.Seat:
		return spinnerFrame()
	case player.Open:
		return p.T("free")
	case player.StandIn:
		return p.T("bot")
	case player.Away:
		return p.T("away")
	case s.Clock != nil && s.View != nil && s.View.OnTurn(player.Seat):
		seconds := int((p.timeLeft() + time.Second - 1) / time.Second)
		return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
	}
	return ""
}
