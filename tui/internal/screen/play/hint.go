package play

import (
	"cmp"
	"context"
	"slices"

	"jadewar/internal/refusal"
	"jadewar/table"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

var (
	errNoHints  = refusal.New("no-hints", "there are no hints against people who play from elsewhere")
	errStrict   = refusal.New("strict-hint", "there are no hints in a rated game, or at a table for strangers")
	errHintTurn = refusal.New("hint-turn", "a hint is for your own turn")
)

// A hinting is a hint being thought of.
type hinting struct {
	boardui.Task
	seat   *localSeat
	moment table.Moment
}

func (p *Screen) hintCommand() boardui.Command {
	return boardui.Bind("h", p.T("hint"), p.askHint).Unless(cmp.Or(
		boardui.ErrIf(p.public.Terms.Strict, errStrict),
		boardui.ErrIf(p.sitting.Hint == nil && p.sitting.Advise == nil || p.peopleElsewhere(), errNoHints),
		boardui.ErrIf(p.keyboard == nil || p.keyboard != p.onTurn(), errHintTurn)))
}

func (p *Screen) peopleElsewhere() bool {
	return slices.ContainsFunc(p.public.Players, func(player table.Player) bool {
		here := slices.ContainsFunc(p.seats, func(c *localSeat) bool { return c.Seat == player.Seat })
		return !here && (player.StandIn || !player.Display.IsBot())
	})
}

func (p *Screen) askHint() {
	if p.hint.Running() {
		return
	}
	p.hint.seat, p.hint.moment = p.keyboard, p.keyboard.Moment
	position := p.keyboard.Mirror
	p.hint.Start(p.Context.Context, func(ctx context.Context, _ func(boardui.Then)) boardui.Then {
		move, reason, err := p.advise(ctx, &position)
		return func() {
			if p.ShowError(err); err == nil {
				p.board.Suggest(move)
				p.Send(ui.StatusMsg{Text: view.Hint(p.Language, p.view, &position.State, move, reason)})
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

// syncHint gives up on a hint for a position, or a player, that has gone.
func (p *Screen) syncHint() {
	if h := &p.hint; h.Running() && (h.seat != p.keyboard || h.moment != p.keyboard.Moment) {
		h.Stop()
	}
}
