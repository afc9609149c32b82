package warview

import (
	"cmp"
	"image"
	"slices"
	"strconv"
	"strings"

	"jadewar/fourstate"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/theme"
)

// A lossesKey is all that the lines of an army's dead pieces depend on, besides the position.
type lossesKey struct {
	theme     *theme.Theme
	seat      fourstate.Seat
	size      image.Point
	tileWidth int
	fill      tileFill
}

// A tileFill says whether dead pieces have a background.
type tileFill uint8

const (
	filled tileFill = iota
	// Where another army's row comes next, two filled tiles would merge.
	unfilled
)

// A lossesSpot is where the last frame drew an army's dead pieces.
type lossesSpot struct {
	image.Rectangle
	seat fourstate.Seat
}

// deadTiles returns the tiles of a seat's dead pieces, from the strongest. It only counts those that would say nothing.
func (b *board) deadTiles(t *theme.Theme, seat fourstate.Seat, tileWidth int) (known []tile, unknown int) {
	var dead []fourstate.Kinds
	for _, home := range b.timeline.after(len(b.events())).dead {
		if home.Field() == int(seat) {
			dead = append(dead, b.deployed(home))
		}
	}
	slices.SortStableFunc(dead, func(x, y fourstate.Kinds) int {
		return cmp.Or(cmp.Compare(weakest(y), weakest(x)), cmp.Compare(y, x))
	})
	blank := b.tileOf(t, seat, 0, tileWidth, true)
	for _, kinds := range dead {
		if drawn := b.tileOf(t, seat, kinds, tileWidth, true); drawn.label != blank.label {
			known = append(known, drawn)
		} else {
			unknown++
		}
	}
	return known, unknown
}

func weakest(kinds fourstate.Kinds) fourstate.Kind {
	if kinds == 0 {
		return fourstate.None
	}
	return kinds.List()[0]
}

// lossesLines returns the lines that show a seat's dead pieces in r. The caller must not change them.
func (b *board) lossesLines(t *theme.Theme, r image.Rectangle, seat fourstate.Seat, fill tileFill) []string {
	b.lossesSpots = append(b.lossesSpots, lossesSpot{Rectangle: r, seat: seat})
	key := lossesKey{theme: t, seat: seat, size: r.Size(), tileWidth: b.lineTileWidth(), fill: fill}
	lines, isCached := b.losses[key]
	if !isCached {
		lines = b.renderLosses(t, r.Size(), seat, fill)
		b.losses[key] = lines
	}
	return lines
}

// renderLosses leaves a blank row between two rows of tiles, which would otherwise merge. The pieces that say nothing,
// or do not fit, are counted after the tiles.
func (b *board) renderLosses(t *theme.Theme, size image.Point, seat fourstate.Seat, fill tileFill) []string {
	perRow := func(tileWidth int) int { return (size.X + 1) / (tileWidth + 1) }
	rows := (size.Y + 1) / 2
	width := b.lineTileWidth()
	cells, others := b.deadTiles(t, seat, width)
	if len(cells) >= perRow(width)*rows {
		width = narrowTileWidth
		cells, others = b.deadTiles(t, seat, width)
	}
	capacity := perRow(width) * rows
	switch {
	case capacity <= 0:
		return nil
	case len(cells) == 0 && others == 0:
		return []string{t.Faint.Render(b.T("no losses"))}
	case len(cells) == 0:
		summary := firstFitting(size.X, b.T("%d lost, none known", others), b.T("%d lost", others))
		return []string{t.Faint.Render(summary)}
	case others > 0 || len(cells) > capacity:
		shown := min(len(cells), capacity-1)
		others += len(cells) - shown
		cells = append(cells[:shown], tile{label: "+" + strconv.Itoa(others), style: t.Faint})
	}
	var lines []string
	for row := range slices.Chunk(cells, perRow(width)) {
		tiles := make([]string, len(row))
		for i, cell := range row {
			if fill == unfilled && cell.style.BG != 0 {
				cell.style = Game{}.Ink(t, b.player(seat)).Text
			}
			tiles[i] = cell.render()
		}
		lines = append(lines, strings.Join(tiles, " "), "")
	}
	return lines[:len(lines)-1]
}

// ripLines returns a seat's dead pieces, under a heading if that takes no row of tiles away.
func (b *board) ripLines(f *boardui.Frame, r image.Rectangle, seat fourstate.Seat) []string {
	lines := b.lossesLines(f.Theme, r, seat, filled)
	if len(lines) >= r.Dy() {
		return lines
	}
	return append([]string{f.Faint.Render(b.T("RIP|the dead"))}, lines...)
}

// drawOthersLosses lists the dead pieces of every army but the viewer's, after their owners' names.
func (b *board) drawOthersLosses(f *boardui.Frame, panel boardui.Panel) {
	r := panel.Inside()
	seats := slices.DeleteFunc(slices.Clone(b.view.Rules().Seats()), func(s fourstate.Seat) bool { return s == b.me() })
	nameWidth := 0
	for _, seat := range seats {
		nameWidth = min(max(nameWidth, canvas.Width(b.called(seat))), briefNameWidth)
	}
	// Each army's last row is left blank, if it has more than one.
	step := max((r.Dy()+1)/len(seats), 1)
	fill := filled
	if step == 1 {
		fill = unfilled
	}
	lines := make([]string, step*len(seats))
	for i, seat := range seats {
		area := boardui.Row(r.Min.X+nameWidth+1, r.Min.Y+i*step, r.Dx()-nameWidth-1)
		area.Max.Y += max(step-2, 0)
		margin := b.ink(f, seat).Text.Render(canvas.Pad(b.called(seat), nameWidth)) + " "
		for row, line := range b.lossesLines(f.Theme, area, seat, fill) {
			lines[i*step+row] = margin + line
			margin = strings.Repeat(" ", nameWidth+1)
		}
	}
	panel.Draw(f, lines...)
}

// pointedLosses lists all the dead pieces of the army whose RIP is under the pointer, or returns "".
func (b *board) pointedLosses() string {
	i := slices.IndexFunc(b.lossesSpots, func(spot lossesSpot) bool { return b.mouseAt.In(spot.Rectangle) })
	if i < 0 || b.keyboard || b.mirror.Over() {
		return ""
	}
	const widthWithSign = wideTileWidth + 1
	seat := b.lossesSpots[i].seat
	known, unknown := b.deadTiles(plainTheme, seat, widthWithSign)
	if len(known) == 0 {
		return ""
	}
	var labels []string
	for _, dead := range known {
		labels = append(labels, strings.Trim(dead.label, " "+Sign(b.view.Rules(), b.bottom(), seat)))
	}
	if unknown > 0 {
		labels = append(labels, "+"+strconv.Itoa(unknown))
	}
	return b.T("RIP|the dead") + " " + b.T("%s: %s", b.called(seat), strings.Join(labels, " "))
}
