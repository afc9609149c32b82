package tui

import (
	"cmp"
	"context"
	"time"

	"github.com/charmbracelet/bubbles/spinner"

	"jadewar/internal/base/refusal"
	"jadewar/table"
)

var (
	errNoHints  = refusal.New("no-hints", "there are no hints against people who play from elsewhere")
	errHintTurn = refusal.New("hint-turn", "a hint is for your own turn")
)

// A hinting is a hint being thought of.
type hinting struct {
	chair  *chair
	moment table.Moment
	stop   context.CancelFunc
}

func (p *play) hintCommand() command {
	return does("h", p.T("hint"), p.askHint).unless(cmp.Or(
		when(p.sitting.Hint == nil || p.public.Networked(), errNoHints),
		when(p.at == nil || p.at != p.onTurn(), errHintTurn)))
}

func (p *play) askHint() {
	if p.hint != nil {
		return
	}
	ctx, stop := context.WithCancel(p.ctx)
	asked, position := &hinting{p.at, p.at.Moment, stop}, p.at.Mirror
	p.hint = asked
	p.tick()
	p.work(func() sequel {
		move, err := p.sitting.Hint(ctx, &position)
		return func() {
			if p.hint != asked {
				return
			}
			if p.dropHint(); !p.refuse(err) {
				p.board.suggest(move)
				p.notice = p.T("Hint: %s. Press enter to play it.", move)
			}
		}
	})
}

func (p *play) dropHint() {
	if p.hint != nil {
		p.hint.stop()
		p.hint = nil
	}
}

// syncHint gives up on a hint for a position, or a player, that has gone.
func (p *play) syncHint() {
	if h := p.hint; h != nil && (h.chair != p.at || h.moment != p.at.Moment) {
		p.dropHint()
	}
}

// thinker returns the seat that the computer is thinking for, if it is.
func (p *play) thinker() (seat int, thinking bool) {
	s := &p.public.State
	if !s.Playing() || s.Question != nil || p.public.Lost || s.Clock != nil && s.Clock.Paused {
		return 0, false
	}
	return *s.View.Turn, p.hint != nil || s.Player(*s.View.Turn).Display.IsBot()
}

var thinking = spinner.Line

func spinnerFrame() string {
	return thinking.Frames[time.Now().UnixNano()/int64(thinking.FPS)%int64(len(thinking.Frames))]
}
