package play

import (
	"fmt"
	"time"

	"jadewar/table"
	"jadewar/tui/internal/ui"
)

func (p *Screen) Badge(f *ui.Frame, player table.Player) string {
	s := &p.public.State
	switch onTurn := s.Playing() && s.View.OnTurn(player.Seat); {
	case p.ending != nil:
	case onTurn && (p.hint != nil || player.Display.IsBot()) && s.Question == nil && !p.public.Lost && (s.Clock == nil || !s.Clock.Paused):
		return f.Spinner()
	case player.Open:
		return p.T("free")
	case player.StandIn:
		return p.T("bot")
	case player.Away:
		return p.T("away")
	case onTurn && s.Clock != nil:
		return p.clockFace(f)
	}
	return ""
}

func (p *Screen) clockFace(f *ui.Frame) string {
	left := p.public.Clock.Left()
	if p.public.Clock.Running {
		left = max(left-f.Now.Sub(p.heard), 0)
	}
	if p.public.Clock.Running && left > 0 {
		f.RedrawIn((left-1)%time.Second + 1)
	}
	seconds := int((left + time.Second - 1) / time.Second)
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}
