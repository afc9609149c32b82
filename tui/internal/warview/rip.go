package warview

import (
	"image"
	"slices"
	"strconv"

	"jadewar/fourstate"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
)

// A ripSpot is a part of the RIP on the screen. Outside any kind's stack its kind is None.
type ripSpot struct {
	image.Rectangle
	kind fourstate.Kind
}

// inRIP counts the viewer's pieces that are not on the map.
func (b *board) inRIP() fourstate.Army {
	army := b.view.Rules().Army()
	for p := range fourstate.Point(fourstate.Points) {
		if piece := b.drawn.At(
			p,
		); piece.Seat == b.me() && piece.Kind != fourstate.None &&
			piece.Kind != fourstate.Hidden {
			army[piece.Kind]--
		}
	}
	return army
}

// kindsByRank is the order in which kinds are listed.
var kindsByRank = func() []fourstate.Kind {
	coloursFirst := slices.Compact(fourstate.Rules{}.Army().List())
	return append(coloursFirst[1:], coloursFirst[0])
}()

// drawRIP draws a stack for each kind, in a place that never changes, with its name where there is room.
func (b *board) drawRIP(f *boardui.Frame, r image.Rectangle) {
	const nameWidth = 9
	inside, counts, ink := f.Card(r, b.T("RIP"), ""), b.inRIP(), b.ink(f, b.me())
	if !b.deploying() && slices.Max(counts[:]) <= 0 {
		f.Paragraph(inside, b.T("The pieces that you lose come here."), f.Faint)
		return
	}
	tile := boardui.Pick(inside.Dy() > 6, min(b.layout.tile, 5), 3)
	named := inside.Dx() >= 2*(tile+3+nameWidth) && inside.Dy() >= 6
	across := boardui.Pick(named, 2, min(inside.Dx()/(tile+3), 4))
	rows, width := len(kindsByRank)/across, inside.Dx()/across
	spacing := boardui.Pick(inside.Dy() >= 2*rows-1, 2, 1)
	top := inside.Min.Y + boardui.Pick(inside.Dy() >= spacing*rows, 1, 0)
	for i, kind := range kindsByRank {
		place := boardui.Pick(named, image.Pt(i/rows, i%rows), image.Pt(i%across, i/across))
		at := boardui.Row(inside.Min.X+place.X*width, top+place.Y*spacing, width)
		style := boardui.Pick(b.deploying() && (spacing > 1 || place.Y%2 == 0), ink.Face, ink.Shade)
		switch {
		case counts[kind] <= 0:
			style = f.Path
		case b.picked.inRIP && b.picked.kind == kind:
			style = f.Focus
			f.Set(at.Min.X-1, at.Min.Y, '»', f.Accent)
		}
		label := boardui.Pick(counts[kind] > 0, namesFor(b.Context).Of(kind, tile), "·")
		x := f.Text(at.Min.X, at.Min.Y, Centred(label, tile), style)
		x = f.Text(
			x,
			at.Min.Y,
			canvas.Pad(boardui.Pick(counts[kind] > 1, "×"+strconv.Itoa(counts[kind]), ""), 2),
			f.Normal,
		)
		if named {
			f.Line(boardui.Row(x+1, 0, at.Max.X-x-1), at.Min.Y, b.shortKindName(kind), f.Faint)
		}
		b.ripSpots = append(b.ripSpots, ripSpot{at, kind})
	}
	b.ripSpots = append(b.ripSpots, ripSpot{Rectangle: r})
}
