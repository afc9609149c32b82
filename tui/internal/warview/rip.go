package warview

import (
	"image"
	"slices"
	"strconv"
	"strings"

	"jadewar/fourstate"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/component"
)

// minStockRows is the height that the pieces to be deployed need, with their heading and blank rows between them.
const minStockRows = 8

// A ripSpot is a part of the RIP on the screen. Outside any kind's stack its kind is None.
type ripSpot struct {
	image.Rectangle
	kind fourstate.Kind
}

// inRIP counts the viewer's pieces that are not on the map.
func (b *board) inRIP() fourstate.Army {
	army := b.view.Rules().Army()
	for p := range fourstate.Point(fourstate.Points) {
		piece := b.drawn.At(p)
		if piece.Seat == b.me() && piece.Kind != fourstate.None && piece.Kind != fourstate.Hidden {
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

// drawStock draws the RIP during deployment: a stack for each kind, in a place that never changes.
// A piece that is dropped anywhere on the panel goes back to its stack.
func (b *board) drawStock(f *boardui.Frame, r, panel image.Rectangle) {
	const minStackWidth, maxAcross = narrowTileWidth + len("x2 "), 4
	counts := b.inRIP()
	if counts == (fourstate.Army{}) {
		hint := b.T("Every piece is on your field. Press C to take them all back.")
		f.Place(r, strings.Join(component.Paragraph(hint, r.Dx(), f.Faint), "\n"))
		b.ripSpots = append(b.ripSpots, ripSpot{Rectangle: panel})
		return
	}
	across := min(max((r.Dx()+1)/minStackWidth, 1), maxAcross)
	rows := (len(kindsByRank) + across - 1) / across
	width := (r.Dx() + 1) / across
	step := rowStep(rows, r.Dy())
	for i, kind := range kindsByRank {
		at := boardui.Row(r.Min.X+i%across*width, r.Min.Y+i/across*step, width)
		b.drawStack(f, at, kind, counts[kind])
		b.ripSpots = append(b.ripSpots, ripSpot{Rectangle: at, kind: kind})
	}
	b.ripSpots = append(b.ripSpots, ripSpot{Rectangle: panel})
}

func (b *board) drawStack(f *boardui.Frame, r image.Rectangle, kind fourstate.Kind, count int) {
	width := min(b.lineTileWidth(), r.Dx()-len("x2 "))
	if count <= 0 {
		f.Centre(r.Min.X, r.Min.Y, width, "·", f.Path)
		return
	}
	top := b.tileOf(f.Theme, b.me(), 1<<kind, width, false)
	if b.picked.inRIP && b.picked.kind == kind {
		top.style = f.Focus
		f.Set(r.Min.X-1, r.Min.Y, '»', f.Accent)
	}
	x := f.Text(r.Min.X, r.Min.Y, top.label, top.style)
	if count > 1 {
		f.Text(x, r.Min.Y, "×"+strconv.Itoa(count), f.Normal)
	}
}

// rowStep returns the distance between rows of tiles. It leaves a blank row between them if the height allows that.
func rowStep(rows, height int) int {
	if 2*rows-1 <= height {
		return 2
	}
	return 1
}
