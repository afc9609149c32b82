package tui

import (
	"math/rand/v2"

	"jadewar/fourstate"
	"jadewar/internal/base/refusal"
	"jadewar/table"
)

var (
	errOwnField = refusal.New("own-field", "pieces are deployed on your own field, at the bottom")
	errNoneLeft = refusal.AboutPiece("none-left", "no %s is left in the RIP")
)

// kindAt returns the piece that can be taken from a spot while deploying.
func (b *warBoard) kindAt(s spot) fourstate.Kind {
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
func (b *warBoard) drafted(from, to spot) (fourstate.Layout, error) {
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
func (b *warBoard) deploy(next fourstate.Layout, err error) {
	if b.picked = (spot{}); b.refuse(err) || next == b.draft {
		return
	}
	b.draft = next
	b.refuse(b.look())
	b.stage.act(table.Action{Verb: table.Deploy, Text: next.String()})
}

func (b *warBoard) checkDraft() error {
	if b.draft == (fourstate.Layout{}) {
		return table.ErrNoLayout
	}
	return b.view.Rules().CheckLayout(b.me(), b.draft)
}

func (b *warBoard) fill() {
	draft := b.draft
	if b.checkDraft() == nil {
		draft = fourstate.Layout{}
	}
	b.deploy(b.view.Rules().Fill(draft, rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))), nil)
}

// placeByCode puts a piece from the RIP under the cursor, and moves on to the next empty depot.
func (b *warBoard) placeByCode(code string) {
	kind, _ := fourstate.ParseKind(code)
	from, at := spot{inRIP: true, kind: kind}, b.aim()
	if b.refuse(when(b.kindAt(from) == fourstate.None, errNoneLeft.With(kind.String()))) {
		return
	}
	next, err := b.drafted(from, mapSpot(at))
	if b.deploy(next, err); err != nil {
		return
	}
	for i := range next {
		if p := b.me().Home((at.Slot() + i) % len(next)); next[p.Slot()] == fourstate.None && p.Terrain() != fourstate.SafeDepot {
			b.cursor = mapSpot(p)
			return
		}
	}
}

func (b *warBoard) deployCommands() []command {
	fill := b.T("fill")
	if b.checkDraft() == nil {
		fill = b.T("shuffle")
	}
	return []command{
		does("f", fill, b.fill),
		does("l", b.T("layouts"), b.pickLayout),
		takes("1 2 3 4 5 6 7 8 9 m b F", "1-9 M B F", b.T("deploy that piece at the cursor"), func(code string) {
			// The key that took up the keyboard may still be held.
			if !b.echo.repeated || b.keyboard {
				b.placeByCode(code)
			}
		}).quietly(),
		does("backspace delete", b.T("send the piece at the cursor back to the RIP"), func() {
			if at := mapSpot(b.aim()); b.kindAt(at) != fourstate.None {
				b.deploy(b.drafted(at, spot{inRIP: true}))
			}
		}).quietly(),
		does("c", b.T("clear the field"), func() { b.deploy(fourstate.Layout{}, nil) }).quietly(),
		does("v", b.T("mirror left and right"), func() { b.deploy(b.draft.Mirror(), nil) }).quietly(),
	}
}
