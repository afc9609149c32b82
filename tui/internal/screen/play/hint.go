package play

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"jadewar/internal/refusal"
	"jadewar/table"
	"jadewar/tui/internal/ui"
)

var (
	errNoHints  = refusal.New("no-hints", "there are no hints against people who play from elsewhere")
	errHintTurn = refusal.New("hint-turn", "a hint is for your own turn")
)

// A hinting is a hint being thought of.
type hinting struct {
	seat   *localSeat
	moment table.Moment
	stop   context.CancelFunc
}

func (p *Screen) hintCommand() ui.Command {
	return ui.Bind("h", p.T("hint"), p.askHint).Unless(cmp.Or(
		ui.ErrIf(p.sitting.Hint == nil && p.sitting.Advise == nil || p.peopleElsewhere(), errNoHints),
		ui.ErrIf(p.public.Terms.Strict, table.ErrTerms.With(strconv.Quote("hint"))),
		ui.ErrIf(p.keyboard == nil || p.keyboard != p.onTurn(), errHintTurn)))
}

func (p *Screen) peopleElsewhere() bool {
	return slices.ContainsFunc(p.public.Players, func(player table.Player) bool {
		here := slices.ContainsFunc(p.seats, func(c *localSeat) bool { return c.Seat == player.Seat })
		return !here && (player.StandIn || !player.Display.IsBot())
	})
}

func (p *Screen) askHint() {
	if p.hint != nil {
		return
	}
	ctx, stop := context.WithCancel(p.Lifetime())
	asked, position := &hinting{p.keyboard, p.keyboard.Moment, stop}, p.keyboard.Mirror
	p.hint = asked
	p.Work(func() ui.Then {
		move, reason, err := p.advise(ctx, &position)
		return func() {
			if p.hint != asked {
				return
			}
			p.dropHint()
			p.Refuse(err)
			if err == nil {
				p.board.Suggest(move)
				p.Notify(p.T("Hint: %s. Press enter to play it.", strings.TrimSpace(move+" "+p.Phrase(reason))))
			}
		}
	})
}

func (p *Screen) advise(ctx context.Context, m *table.Mirror) (move, reason string, err error) {
	if p.sitting.Advise != nil {
		return p.sitting.Advise(ctx, m)
	}
	move, err = p.sitting.Hint(ctx, m)
	return move, "", err
}

func (p *Screen) dropHint() {
	if p.hint != nil {
		p.hint.stop()
		p.hint = nil
	}
}

// syncHint gives up on a hint for a position, or a player, that has gone.
func (p *Screen) syncHint() {
	if h := p.hint; h != nil && (h.seat != p.keyboard || h.moment != p.keyboard.Moment) {
		p.dropHint()
	}
}
