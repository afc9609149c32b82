package warview

import (
	"math/rand/v2"

	"jadewar/fourstate"
	"jadewar/internal/refusal"
	"jadewar/table"
	"jadewar/tui/internal/boardui"
)

var (
	errOwnField = refusal.New("own-field", "pieces are deployed on your own field, at the bottom")
	errNoneLeft = refusal.AboutPiece("none-left", "no %s is left in the RIP")
)

// kindAt returns the piece that can be taken from a spot while deploying.
func (b *board) kindAt(s spot) fourstate.Kind {
	switch {
	case s.onMap && s.point.Field() == int(b.me()):
		return b.draft[s.point.Slot()]
	case s.inRIP && b.view.Rules().Spare(b.draft)[s.kind] > 0:
		return s.kind
	}
	return fourstate.None
}

// drafted returns the draft as it would be with a piece taken from one spot to
// another. What stood there changes places with it.
func (b *board) drafted(from, to spot) (fourstate.Layout, error) {
	next := b.draft
	if to.onMap && to.point.Field() != int(b.me()) {
		return next, errOwnField
	}
	displaced := fourstate.None
	if to.onMap {
		displaced, next[to.point.Slot()] = next[to.point.Slot()], b.kindAt(from)
	}
	if from.onMap {
		next[from.point.Slot()] = displaced
	}
	return next, b.view.Rules().CheckDraft(b.me(), next)
}

// deploy shows a new draft at once, and tells the table.
func (b *board) deploy(next fourstate.Layout, err error) {
	b.picked = spot{}
	b.ShowError(err)
	if err != nil || next == b.draft {
		return
	}
	b.draft = next
	b.ShowError(b.rebuildView())
	b.stage.Act(table.Action{Verb: table.Deploy, Text: next.String()})
}

func (b *board) checkDraft() error {
	if b.draft == (fourstate.Layout{}) {
		return table.ErrNoLayout
	}
	return b.view.Rules().CheckLayout(b.me(), b.draft)
}

func (b *board) fill() {
	draft := b.draft
	if b.checkDraft() == nil {
		draft = fourstate.Layout{}
	}
	b.deploy(b.view.Rules().Fill(draft, rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))), nil)
}

// placeByCode puts a piece from the RIP under the cursor, and moves on to the next empty depot.
func (b *board) placeByCode(code string) {
	kind, _ := fourstate.ParseKind(code)
	from, at := spot{inRIP: true, kind: kind}, b.aim()
	if b.kindAt(from) == fourstate.None {
		b.ShowError(errNoneLeft.With(kind.String()))
		return
	}
	next, err := b.drafted(from, mapSpot(at))
	b.deploy(next, err)
	if err != nil {
		return
	}
	for i := range next {
		p := b.me().Home((at.Slot() + i) % len(next))
		if next[p.Slot()] == fourstate.None && p.Terrain() != fourstate.SafeDepot {
			b.cursor = mapSpot(p)
			return
		}
	}
}

func (b *board) deployCommands() []boardui.Command {
	fillLabel := b.T("fill")
	if b.checkDraft() == nil {
		fillLabel = b.T("shuffle")
	}
	place := boardui.BindKeys("1 2 3 4 5 6 7 8 9 m b F", "1-9 M B F", b.T("deploy that piece at the cursor"),
		func(code string) {
			// The key that took up the keyboard may still be held.
			if !b.Repeated() || b.keyboard {
				b.placeByCode(code)
			}
		})
	remove := boardui.Bind("backspace delete", b.T("send the piece at the cursor back to the RIP"), func() {
		at := mapSpot(b.aim())
		if b.kindAt(at) != fourstate.None {
			b.deploy(b.drafted(at, spot{inRIP: true}))
		}
	})
	return []boardui.Command{
		boardui.Bind("f", fillLabel, b.fill),
		boardui.Bind("C", b.T("clear"), func() { b.deploy(fourstate.Layout{}, nil) }),
		boardui.Bind("l", b.T("layouts"), b.pickLayout),
		place.HelpOnly(),
		remove.HelpOnly(),
		boardui.Bind("V", b.T("mirror left and right"), func() { b.deploy(b.draft.Mirror(), nil) }).HelpOnly(),
	}
}
