package warview

import (
	"image"
	"slices"
	"strconv"

	"jadewar/fourstate"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
)

// drawCounter shows how many pieces of each kind every army may still have.
func (b *board) drawCounter(f *boardui.Frame, r image.Rectangle, note string) {
	const minNameWidth, minColumnWidth, maxColumnWidth = 6, 2, 3
	inside := f.RoundedCard(r, b.T("Still in play"), note)
	// An army that is still in play always has its flag, which is the last kind.
	kinds := kindsByRank[:len(kindsByRank)-1]
	step := min(max((inside.Dx()-minNameWidth)/len(kinds), minColumnWidth), maxColumnWidth)
	nameWidth := inside.Dx() - step*len(kinds)
	column := func(i int) image.Rectangle { return boardui.Row(inside.Min.X, 0, nameWidth+(i+1)*step) }
	for i, kind := range kinds {
		f.Right(column(i), inside.Min.Y, namesFor(b.Context).Of(kind, minColumnWidth), f.Faint)
	}
	for n, seat := range b.view.Rules().Seats() {
		y := inside.Min.Y + 1 + n
		name := b.called(seat)
		if canvas.Width(name) > nameWidth+step-minColumnWidth {
			name = Sign(b.view.Rules(), b.bottom(), seat) + strconv.Itoa(int(seat))
		}
		f.Text(inside.Min.X, y, name, b.ink(f, seat).Text)
		if b.deployed(seat.Home(0)) == 0 {
			f.Right(inside, y, b.T("no deductions"), f.Faint)
			continue
		}
		for i, kind := range kinds {
			b.counts[seat][kind].draw(f, column(i), y)
		}
	}
}

// draw writes the upper bound against the right edge of r. It is bright if it is also the exact count.
func (c count) draw(f *boardui.Frame, r image.Rectangle, y int) {
	switch {
	case c.max <= 0:
		f.Right(r, y, "·", f.Warning)
	case c.min >= c.max:
		f.Right(r, y, strconv.Itoa(c.max), f.Strong)
	default:
		f.Right(r, y, strconv.Itoa(c.max), f.Faint)
	}
}

// pointedPiece returns the point of the piece that there is something to say about.
func (b *board) pointedPiece() (fourstate.Point, bool) {
	career, hidden := b.hiddenAt(b.cursor.point)
	hasCareer := hidden && b.knowledge != nil && career.Moves+len(career.Fights) > 0
	return b.cursor.point, b.cursor.onMap && b.cursor != b.stale && (hasCareer || b.aimsAttack())
}

// drawCareer says what is known of the piece on p, and what would come of attacking it.
func (b *board) drawCareer(f *boardui.Frame, r image.Rectangle, p fourstate.Point) {
	inside := f.RoundedCard(r, b.T("%s's piece", b.called(b.drawn.At(p).Seat)), p.String())
	var facts []sentence
	if b.aimsAttack() {
		words, isBad := b.forecast(p)
		style := f.Strong
		if isBad {
			style = f.Warning
		}
		attacker := b.tileOf(f.Theme, b.mover(), 1<<b.pickedKind(), b.lineTileWidth(), false)
		facts = append(facts, fillSlots(b.T("%s: %s", slotA, words), style, attacker.sentence()))
	}
	if career, hidden := b.hiddenAt(p); hidden && b.knowledge != nil {
		facts = append(facts, b.careerFacts(f, career)...)
		facts = append(facts, styled(b.T("can be: %s", b.canBe(p)), f.Faint))
	}
	var lines []sentence
	for _, fact := range facts {
		lines = append(lines, fact.wrap(inside.Dx())...)
	}
	for i, line := range lines[:min(len(lines), max(inside.Dy(), 0))] {
		f.Within(inside, func() { line.draw(f, inside.Min.X, inside.Min.Y+i) })
	}
}

func (b *board) careerFacts(f *boardui.Frame, career fourstate.Career) []sentence {
	facts := []sentence{styled(b.T("from %s, moves: %d", career.Home, career.Moves), f.Faint)}
	if career.Turned {
		facts = append(facts, styled(b.T("turned on the railway"), f.Normal))
	}
	writer := narrator{board: b, theme: f.Theme, wording: fullWording}
	for _, fight := range slices.Backward(career.Fights) {
		beaten := writer.object(b.pieceFrom(fight.Against))
		facts = append(facts, fillSlots(b.T("%d: beat %s", fight.Number, slotA), f.Normal, beaten))
	}
	return facts
}

// drawRanks lists the kinds of piece, from the strongest.
func (b *board) drawRanks(f *boardui.Frame, r image.Rectangle) {
	rows := len(kindsByRank) / 2
	// The heading is left out if it would take the row of a piece.
	inside := image.Rect(r.Min.X+1, r.Min.Y, r.Max.X-1, r.Max.Y)
	if r.Dy() > rows {
		inside = f.RoundedCard(r, b.T("Pieces"), b.T("high beats low"))
	}
	step := rowStep(rows, inside.Dy())
	for i, kind := range kindsByRank {
		x, y := inside.Min.X+i/rows*inside.Dx()/2, inside.Min.Y+i%rows*step
		if y < inside.Max.Y {
			x = f.Text(x, y, kind.Code(), f.Strong) + 1
			f.Line(boardui.Row(x, y, inside.Dx()/2-2), y, b.shortKindName(kind), f.Faint)
		}
	}
}
