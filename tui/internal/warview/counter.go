package warview

import (
	"image"
	"slices"
	"strconv"
	"strings"

	"jadewar/fourstate"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/theme"
)

// drawCounter shows how many pieces of each kind every army may still have.
func (b *board) drawCounter(f *boardui.Frame, r image.Rectangle, note string) {
	panel := f.NewAdaptivePanel(r, b.T("Still in play"), note)
	key := counterKey{theme: f.Theme, width: panel.Inside().Dx()}
	if b.counter.key != key {
		b.counter = counterView{key: key, lines: b.counterLines(f, key.width)}
	}
	panel.Draw(f, b.counter.lines...)
}

// A counterView is the counter as styled lines. It is kept until the position or its key changes.
type counterView struct {
	key   counterKey
	lines []string
}

type counterKey struct {
	theme *theme.Theme
	width int
}

func (b *board) counterLines(f *boardui.Frame, width int) []string {
	const minNameWidth, minColumnWidth, maxColumnWidth = 6, 2, 3
	// An army that is still in play always has its flag, which is the last kind.
	kinds := kindsByRank[:len(kindsByRank)-1]
	step := min(max((width-minNameWidth)/len(kinds), minColumnWidth), maxColumnWidth)
	columns := func(cell func(fourstate.Kind) string) string {
		var row strings.Builder
		for _, kind := range kinds {
			row.WriteString(component.RightAligned(cell(kind), step))
		}
		return strings.TrimLeft(row.String(), " ")
	}
	names := columns(func(kind fourstate.Kind) string { return namesFor(b.Context).Of(kind, minColumnWidth) })
	lines := []string{component.RightAligned(f.Faint.Render(names), width)}
	for _, seat := range b.view.Rules().Seats() {
		counts := f.Faint.Render(b.T("no deductions"))
		if b.deployed(seat.Home(0)) != 0 {
			counts = columns(func(kind fourstate.Kind) string { return b.counts[seat][kind].render(f) })
		}
		room := width - canvas.StyledWidth(counts)
		name := b.counterName(f, seat, room-1)
		lines = append(lines, b.ink(f, seat).Text.Render(canvas.Pad(name, room))+counts)
	}
	return lines
}

// counterName returns as much of a player's name as fits in a width, unless their sign is needed to tell them apart.
func (b *board) counterName(f *boardui.Frame, seat fourstate.Seat, width int) string {
	name := b.called(seat)
	if canvas.Width(name) > width && needsSigns(f.Theme, f.ASCII) {
		name = Sign(b.view.Rules(), b.bottom(), seat) + name
	}
	return canvas.Head(name, width)
}

// render writes the upper bound. It is bright if it is also the exact count.
func (c count) render(f *boardui.Frame) string {
	switch {
	case c.max <= 0:
		return f.Warning.Render("·")
	case c.min >= c.max:
		return f.Strong.Render(strconv.Itoa(c.max))
	default:
		return f.Faint.Render(strconv.Itoa(c.max))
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
	panel := f.NewAdaptivePanel(r, b.T("%s's piece", b.called(b.drawn.At(p).Seat)), p.String())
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
	var lines []string
	for _, fact := range facts {
		for _, line := range fact.wrap(panel.Inside().Dx()) {
			lines = append(lines, line.render())
		}
	}
	panel.Draw(f, lines...)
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

// drawRanks lists the kinds of piece in two columns, from the strongest.
func (b *board) drawRanks(f *boardui.Frame, r image.Rectangle) {
	rows := len(kindsByRank) / 2
	panel := f.NewAdaptivePanel(r, b.T("Pieces"), b.T("high beats low"))
	// The border and then the heading are left out if they would take the row of a piece.
	if panel.Inside().Dy() < rows {
		panel.Borderless = true
	}
	if panel.Inside().Dy() < rows {
		panel.Title = ""
	}
	width, height := panel.InnerSize()
	step := rowStep(rows, height)
	lines := make([]string, rows*step)
	for i, kind := range kindsByRank {
		name := canvas.Pad(b.shortKindName(kind), width/2-len("9 "))
		lines[i%rows*step] += f.Strong.Render(kind.Code()) + " " + f.Faint.Render(name)
	}
	panel.Draw(f, lines...)
}
