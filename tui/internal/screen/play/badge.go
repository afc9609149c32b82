package play

import (
	"fmt"
	"time"

	"jadewar/table"
	"jadewar/tui/internal/boardui"
)

func (p *Screen) Badge(f *boardui.Frame, player table.Player) string {
	s := &p.public.State
	switch onTurn := s.Playing() && s.View.OnTurn(player.Seat); {
	case p.ending != nil:
	case onTurn && (p.hint.Running() || player.Display.IsBot()) && !s.Held() && s.Terms.GameMillis == 0 && !p.public.Lost && (s.Clock == nil || !s.Clock.Paused):
		return f.Spinner()
	case player.Open:
		return p.T("free")
	case player.StandIn:
		return p.T("bot")
	case player.Away && (!onTurn || s.Clock == nil || !s.Clock.Running):
		return p.T("away")
	case onTurn && s.Clock != nil:
		return p.clockFace(f)
	case s.Clock != nil && s.Terms.GameMillis > 0 && len(s.Players) == 2:
		return minutes(time.Duration(s.Clock.BankMillis[player.Seat]) * time.Millisecond)
	}
	return ""
}

func (p *Screen) clockFace(f *boardui.Frame) string {
	left := p.public.Clock.Left()
	if p.public.Clock.Running {
		left = max(left-f.Now.Sub(p.heard), 0)
	}
	if p.public.Clock.Running && left > 0 {
		f.RedrawIn((left-1)%time.Second + 1)
	}
	return minutes(left)
}

func minutes(left time.Duration) string {
	seconds := int((left + time.Second - 1) / time.Second)
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}
