package play

import (
	"context"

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

// A hintSearch is the search for a hint, with the seat and the position that it is for.
type hintSearch struct {
	boardui.Task
	seat   *localSeat
	moment table.Moment
}

func (p *Screen) hintCommand() boardui.Command {
	return boardui.Bind("h", p.T("hint"), p.askHint).Unless(p.hintRefusal())
}

func (p *Screen) hintRefusal() error {
	switch {
	case p.public.Terms.Strict:
		return errStrict
	case p.sitting.Hint == nil && p.sitting.Advise == nil, p.hasPeopleElsewhere():
		return errNoHints
	case p.keyboard == nil || p.keyboard != p.seatOnTurn():
		return errHintTurn
	}
	return nil
}

func (p *Screen) askHint() {
	if p.hint.Running() {
		return
	}
	p.hint.seat = p.keyboard
	p.hint.moment = p.keyboard.Moment
	position := p.keyboard.Mirror
	p.hint.Start(p.Context.Context, func(ctx context.Context, _ func(boardui.Then)) boardui.Then {
		move, outlook, err := p.advise(ctx, &position)
		return func() {
			if err != nil {
				p.ShowError(err)
				return
			}
			p.board.Suggest(move)
			p.Send(ui.StatusMsg{Text: view.Hint(p.Language, p.view, &position, move, outlook)})
		}
	})
}

func (p *Screen) advise(ctx context.Context, m *table.Mirror) (move, outlook string, err error) {
	if p.sitting.Advise != nil {
		return p.sitting.Advise(ctx, m)
	}
	move, err = p.sitting.Hint(ctx, m)
	return move, "", err
}

// syncHint stops the search if the position or the player at the keyboard has changed.
func (p *Screen) syncHint() {
	if h := &p.hint; h.Running() && (h.seat != p.keyboard || h.moment != p.keyboard.Moment) {
		h.Stop()
	}
}
