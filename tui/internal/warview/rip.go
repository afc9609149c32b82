package warview

import (
	"cmp"
	"image"
	"slices"
	"strconv"

	"jadewar/fourstate"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/theme"
)

// minStockRows is the height that the pieces to be deployed need, with their heading.
const minStockRows = 5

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
	across := min(max((r.Dx()+1)/minStackWidth, 1), maxAcross)
	rows := (len(kindsByRank) + across - 1) / across
	width := (r.Dx() + 1) / across
	step := rowStep(rows, r.Dy())
	counts := b.inRIP()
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

// losses are an army's dead pieces as the viewer knows them.
type losses struct {
	known   []tile // the strongest first
	unknown int    // the number of pieces whose tiles would say nothing
}

// A lossesKey is all that an army's losses depend on, besides the position.
type lossesKey struct {
	theme     *theme.Theme
	seat      fourstate.Seat
	tileWidth int
}

func (b *board) lossesOf(t *theme.Theme, seat fourstate.Seat, tileWidth int) losses {
	key := lossesKey{theme: t, seat: seat, tileWidth: tileWidth}
	if cached, isCached := b.losses[key]; isCached {
		return cached
	}
	var dead []fourstate.Kinds
	for _, home := range b.timeline.after(len(b.events())).dead {
		if home.Field() == int(seat) {
			dead = append(dead, b.deployed(home))
		}
	}
	slices.SortStableFunc(dead, func(x, y fourstate.Kinds) int {
		return cmp.Or(cmp.Compare(weakest(y), weakest(x)), cmp.Compare(y, x))
	})
	var l losses
	blank := b.tileOf(t, seat, 0, tileWidth, true)
	for _, kinds := range dead {
		if drawn := b.tileOf(t, seat, kinds, tileWidth, true); drawn.label != blank.label {
			l.known = append(l.known, drawn)
		} else {
			l.unknown++
		}
	}
	b.losses[key] = l
	return l
}

func weakest(kinds fourstate.Kinds) fourstate.Kind {
	if kinds == 0 {
		return fourstate.None
	}
	return kinds.List()[0]
}

// drawRIP draws a seat's dead pieces, under a heading if there is room for one.
func (b *board) drawRIP(f *boardui.Frame, r image.Rectangle, seat fourstate.Seat) {
	const minRowsForHeading = 4
	l := b.lossesOf(f.Theme, seat, narrowTileWidth)
	tilesAcross := (r.Dx() + 1) / (narrowTileWidth + 1)
	if r.Dy() >= minRowsForHeading && len(l.known) < tilesAcross*(r.Dy()-1) {
		f.Text(r.Min.X, cutTop(&r, 1).Min.Y, b.T("RIP"), f.Faint)
	}
	b.drawLosses(f, r, seat)
}

// drawLosses draws the tiles of a seat's dead pieces. Those that say nothing, or do not fit, are counted after them.
func (b *board) drawLosses(f *boardui.Frame, r image.Rectangle, seat fourstate.Seat) {
	width := b.lineTileWidth()
	l := b.lossesOf(f.Theme, seat, width)
	if len(l.known) >= (r.Dx()+1)/(width+1)*((r.Dy()+1)/2) {
		width = narrowTileWidth
		l = b.lossesOf(f.Theme, seat, width)
	}
	across := (r.Dx() + 1) / (width + 1)
	switch {
	case r.Empty() || across == 0:
		return
	case len(l.known) == 0 && l.unknown == 0:
		f.Line(r, r.Min.Y, b.T("no losses"), f.Faint)
		return
	case len(l.known) == 0:
		summary := b.T("%d lost, none known", l.unknown)
		if canvas.Width(summary) > r.Dx() {
			summary = b.T("%d lost", l.unknown)
		}
		f.Line(r, r.Min.Y, summary, f.Faint)
		return
	}
	cells := l.known
	if capacity := across * r.Dy(); l.unknown > 0 || len(cells) > capacity {
		cells = slices.Clone(cells[:min(len(cells), capacity-1)])
		others := len(l.known) - len(cells) + l.unknown
		cells = append(cells, tile{label: canvas.Pad("+"+strconv.Itoa(others), width), style: f.Faint})
	}
	step := rowStep((len(cells)+across-1)/across, r.Dy())
	for i, cell := range cells {
		f.Text(r.Min.X+i%across*(width+1), r.Min.Y+i/across*step, cell.label, cell.style)
	}
}

// drawOthersLosses lists the dead pieces of every army but the viewer's, after their owners' names.
func (b *board) drawOthersLosses(f *boardui.Frame, r image.Rectangle) {
	const maxNameWidth = 8
	seats := slices.DeleteFunc(slices.Clone(b.view.Rules().Seats()), func(s fourstate.Seat) bool { return s == b.me() })
	nameWidth := 0
	for _, seat := range seats {
		nameWidth = min(max(nameWidth, canvas.Width(b.called(seat))), maxNameWidth)
	}
	rows := max((r.Dy()+1)/len(seats), 1)
	for i, seat := range seats {
		y := r.Min.Y + i*rows
		f.Line(boardui.Row(r.Min.X, y, nameWidth), y, b.called(seat), b.ink(f, seat).Text)
		b.drawLosses(f, image.Rect(r.Min.X+nameWidth+1, y, r.Max.X+1, min(y+rows, r.Max.Y)), seat)
	}
}
