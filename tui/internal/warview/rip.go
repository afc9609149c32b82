package warview

import (
	"image"
	"slices"
	"strconv"

	"jadewar/fourstate"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/ui"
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
		if piece := b.view.At(p); piece.Seat == b.me() && piece.Kind != fourstate.None && piece.Kind != fourstate.Hidden {
			army[piece.Kind]--
		}
	}
	return army
}

// drawRIP draws a stack for each kind, in a place that never changes, with its name where there is room.
func (b *board) drawRIP(f *ui.Frame, r image.Rectangle) {
	b.ripSpots = b.ripSpots[:0]
	if b.me() < 0 || b.isLesson && b.mirror.View != nil {
		return
	}
	kinds, counts := slices.Compact(b.view.Rules().Army().List()), b.inRIP()
	const faceWidth = 3
	across := 4
	if r.Dy() >= 8 && r.Dx() >= 40 {
		across = 2
	}
	rows, spacing := len(kinds)/across, 1
	if r.Dy() > 2*rows+1 && across == 4 {
		spacing = 2
	}
	r.Min.Y = r.Max.Y - (rows-1)*spacing - 3
	inside := f.Box(r, b.T("RIP"), f.Border, f.Faint)
	width, ink := inside.Dx()/across, f.Seat(int(b.me()), b.player(b.me()).Colour)
	for i, kind := range kinds {
		at := ui.Row(inside.Min.X+i%across*width, inside.Min.Y+i/across*spacing, width)
		if across == 2 {
			at = ui.Row(inside.Min.X+i/rows*width, inside.Min.Y+i%rows, width)
		}
		face, count, style := Centred(namesFor(b.Context).Of(kind, faceWidth), faceWidth), "", ink.Tile
		switch {
		case counts[kind] <= 0:
			face, style = Centred("·", faceWidth), f.Faint
		case b.picked.inRIP && b.picked.kind == kind:
			style = f.Focus
			f.Set(at.Min.X, at.Min.Y, '»', f.Accent)
		}
		if counts[kind] > 1 {
			count = "×" + strconv.Itoa(counts[kind])
		}
		x := f.Text(at.Min.X+1, at.Min.Y, face, style)
		x = f.Text(x, at.Min.Y, canvas.Pad(count, 2), f.Normal)
		if across == 2 {
			f.Line(ui.Row(x+1, 0, at.Max.X-x), at.Min.Y, b.kindName(kind), f.Faint)
		}
		b.ripSpots = append(b.ripSpots, ripSpot{at, kind})
	}
	b.ripSpots = append(b.ripSpots, ripSpot{Rectangle: r})
}
