package tui

import (
	"fmt"
	"time"

	"jadewar/table"
)

// A ticker redraws a running clock once a second. Nothing else redraws an idle screen.
type ticker struct {
	since   time.Time // when the clock was last heard of
	waiting bool
}

func (p *play) timeLeft() time.Duration {
	c := p.public.Clock
	if c.Running {
		return max(c.Left()-time.Since(p.clock.since), 0)
	}
	return c.Left()
}

func (p *play) tick() {
	if c := p.public.Clock; c == nil || !c.Running || p.clock.waiting || !p.open() {
		return
	}
	p.clock.waiting = true
	p.after(max(p.timeLeft()%time.Second, 50*time.Millisecond), func() {
		p.clock.waiting = false
		p.tick()
	})
}

func (p *play) badge(player table.Player) string {
	s := &p.public.State
	switch {
	case player.Open:
		return p.T("free")
	case player.Away:
		return p.T("away")
	case s.Clock != nil && s.View != nil && s.View.OnTurn(player.Seat):
		seconds := int((p.timeLeft() + time.Second - 1) / time.Second)
		return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
	}
	return ""
}
