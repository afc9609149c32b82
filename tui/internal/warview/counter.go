package warview

import (
	"image"
	"slices"
	"strconv"
	"strings"

	"jadewar/fourstate"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
)

// drawCounter shows how many of each kind every army may still have, and where there is room what it has certainly
// lost.
func (b *board) drawCounter(f *boardui.Frame, r image.Rectangle) {
	rules, names := b.view.Rules(), namesFor(b.Context)
	inside, army := f.Card(r, b.T("Still in play"), b.T("at most")), rules.Army()
	kinds := slices.DeleteFunc(slices.Clone(kindsByRank), func(k fourstate.Kind) bool { return k == fourstate.Colours })
	step := min(max((inside.Dx()-6)/len(kinds), 2), 3)
	nameWidth := inside.Dx() - step*len(kinds)
	column := func(i int) image.Rectangle { return boardui.Row(inside.Min.X, 0, nameWidth+(i+1)*step) }
	for i, kind := range kinds {
		f.Right(column(i), inside.Min.Y, names.Of(kind, 2), f.Faint)
	}
	rows := min(max((inside.Dy()-1)/len(rules.Seats()), 1), 3)
	for n, seat := range rules.Seats() {
		y, ink := inside.Min.Y+1+n*rows, b.ink(f, seat)
		name := b.called(seat)
		f.Text(inside.Min.X, y, boardui.Pick(canvas.Width(name) <= nameWidth+step-2, name, b.badge(seat)), ink.Text)
		if b.deployed(seat.Home(0)) == 0 {
			f.Right(inside, y, b.T("no deductions"), f.Faint)
			continue
		}
		var lost []string
		for i, kind := range kinds {
			switch c := b.counts[seat][kind]; {
			case c.most <= 0:
				f.Right(column(i), y, "·", f.Warning)
			default:
				f.Right(column(i), y, strconv.Itoa(c.most), boardui.Pick(c.least >= c.most, f.Strong, f.Faint))
			}
			lost = append(
				lost,
				slices.Repeat([]string{names.Of(kind, 2)}, max(army[kind]-b.counts[seat][kind].most, 0))...)
		}
		if rows > 1 && lost != nil && b.view.Defeat(seat) == fourstate.NoCause {
			f.Line(inside, y+1, " "+b.T("lost %s", strings.Join(lost, " ")), f.Faint)
		}
	}
}

// pointedPiece returns the point of the piece that there is something to say about.
func (b *board) pointedPiece() (fourstate.Point, bool) {
	career, hidden := b.hiddenAt(b.cursor.point)
	told := hidden && b.knowledge != nil && career.Moves+len(career.Fights) > 0
	return b.cursor.point, b.cursor.onMap && b.cursor != b.stale && (told || b.aimsAttack())
}

// drawStory says what is known of the piece on p, and what would come of attacking it.
func (b *board) drawStory(f *boardui.Frame, r image.Rectangle, p fourstate.Point) {
	inside := f.Card(r, b.T("%s's piece", b.called(b.drawn.At(p).Seat)), p.String())
	var lines []span
	add := func(text string, style canvas.Style) {
		for _, line := range canvas.Wrap(text, inside.Dx()) {
			lines = append(lines, span{line, style})
		}
	}
	if b.aimsAttack() {
		words, bad := b.forecast(p)
		add(b.T("%s: %s", b.kindName(b.pickedKind()), words), boardui.Pick(bad, f.Warning, f.Strong))
	}
	if career, hidden := b.hiddenAt(p); hidden && b.knowledge != nil {
		if inside.Dy() > 6 {
			add(b.T("can be: %s", b.canBe(p)), f.Normal)
		}
		add(b.T("from %s, moves: %d", career.Home, career.Moves), f.Faint)
		if career.Turned {
			add(b.T("turned on the railway"), f.Normal)
		}
		for _, fight := range slices.Backward(career.Fights) {
			add(
				b.T(
					"%d: beat %s",
					fight.Number,
					b.piece(fourstate.Seat(fight.Against.Field()), b.deployed(fight.Against), false),
				),
				f.Normal,
			)
		}
	}
	for i, line := range lines[:min(len(lines), inside.Dy())] {
		f.Text(inside.Min.X, inside.Min.Y+i, line.text, line.style)
	}
}

// drawRanks lists the pieces, until there is something better to show.
func (b *board) drawRanks(f *boardui.Frame, r image.Rectangle) {
	inside := f.Card(r, b.T("Pieces"), b.T("high beats low"))
	rows := len(kindsByRank) / 2
	spacing := boardui.Pick(inside.Dy() >= 2*rows, 2, 1)
	for i, kind := range kindsByRank {
		x, y := inside.Min.X+i/rows*inside.Dx()/2, inside.Min.Y+spacing-1+i%rows*spacing
		if y < inside.Max.Y {
			x = f.Text(x, y, kind.Code(), f.Strong) + 1
			f.Line(boardui.Row(x, y, inside.Dx()/2-2), y, b.shortKindName(kind), f.Faint)
		}
	}
}
