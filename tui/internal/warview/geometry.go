package warview

import (
	"image"
	"slices"

	"jadewar/fourstate"
	"jadewar/tui/internal/boardui"
)

const lastLine = fourstate.GridSide - 1

// A Layout places the map on the screen, turned for one viewer.
type Layout struct {
	area       image.Rectangle
	rows, cols [fourstate.GridSide]int // of the grid's places
	pitch      int                     // between columns
	tile       int                     // a piece's width
	spaced     bool                    // every two rows have another between them
	large      bool                    // the map has a margin, and up to two rows between its points
	tall       bool                    // a piece reaches halfway into the rows above and below
	bottom     fourstate.Seat
}

// widths are the pitches that a map is drawn at, each with its pieces' width.
var widths = [...]struct{ pitch, tile int }{{4, 3}, {5, 4}, {6, 5}, {7, 5}, {9, 7}, {11, 7}}

// bands are the gaps between the grid's rows, from the first gap up to the last, in the order that they are
// given rows: those with diagonals first, and the viewer's own field before their ally's.
var bands = [...]struct{ from, to int }{{6, 10}, {11, 15}, {15, 16}, {10, 11}, {1, 5}, {5, 6}, {0, 1}}

// mapWidth returns the columns that a map takes.
func mapWidth(pitch, tile int) int { return lastLine*pitch + tile + 2*backRowGap(pitch) }

// backRowGap returns the extra columns before the back row of a field at the side. At the smallest pitch, its railway
// could not be shown without one.
func backRowGap(pitch int) int {
	if pitch == widths[0].pitch {
		return 1
	}
	return 0
}

// Fit returns the largest drawing that area has room for, with bottom's field at the bottom.
func Fit(area image.Rectangle, rules fourstate.Rules, bottom fourstate.Seat) Layout {
	const minLargePitch = 7
	l := Layout{area: area, bottom: bottom, pitch: widths[0].pitch, tile: widths[0].tile}
	for _, w := range widths {
		if mapWidth(w.pitch, w.tile)+2 <= area.Dx() {
			l.pitch, l.tile = w.pitch, w.tile
		}
	}
	l.large = l.pitch >= minLargePitch && area.Dy() >= 2*lastLine+3
	margin, maxGap := 0, 1
	if l.large {
		margin, maxGap = 1, 2
	}
	gaps, spare := shareRows(area.Dy()-fourstate.GridSide-2*margin, maxGap, rules)
	l.spaced = slices.Min(gaps[:]) > 0
	// With only one row between them, two tall pieces would touch.
	l.tall = slices.Min(gaps[:]) > 1
	l.rows[0] = area.Min.Y + spare/2 + margin
	l.cols[0] = area.Min.X + (area.Dx()-mapWidth(l.pitch, l.tile))/2 + (l.tile-1)/2
	for i, gap := range gaps {
		l.rows[i+1] = l.rows[i] + 1 + gap
		l.cols[i+1] = l.cols[i] + l.pitch
		if i == 0 || i == lastLine-1 {
			l.cols[i+1] += backRowGap(l.pitch)
		}
	}
	return l
}

// shareRows divides spare rows of the screen among the gaps between the grid's rows, and returns how many are left.
func shareRows(spare, maxGap int, rules fourstate.Rules) (gaps [lastLine]int, left int) {
	order := bands[:]
	if sidesClosed := rules.Closed(fourstate.At(1, 0, 0)); sidesClosed {
		// The middle band has no diagonals then, so it comes last.
		order = slices.Concat(order[1:2], order[4:5], order[2:4], order[5:], order[:1])
	}
	for round := range maxGap {
		for _, band := range order {
			if need := band.to - band.from; need <= spare && gaps[band.from] == round {
				spare -= need
				copy(gaps[band.from:band.to], slices.Repeat([]int{round + 1}, need))
			}
		}
	}
	return gaps, spare
}

// face returns the row of a piece whose middle is at a place.
func (l Layout) face(at image.Point) image.Rectangle {
	return boardui.Row(at.X-(l.tile-1)/2, at.Y, l.tile)
}

// crowded reports whether a point has another in the very next row of the screen.
func (l Layout) crowded(p fourstate.Point) bool {
	row, col := p.Grid(l.bottom)
	touches := func(other int) bool {
		_, exists := fourstate.OnGrid(other, col)
		return exists && l.rows[other]-l.rows[row] == other-row
	}
	return row > 0 && touches(row-1) || row < lastLine && touches(row+1)
}

// place returns the centre of a place on the grid.
func (l Layout) place(row, col int) image.Point { return image.Pt(l.cols[col], l.rows[row]) }

// Centre returns the middle of a point.
func (l Layout) Centre(p fourstate.Point) image.Point { return l.place(p.Grid(l.bottom)) }

// Corners returns the room for the panels.
func (l Layout) Corners() Corners {
	const maxWidth, maxHeight = 56, 20
	left, right := l.cols[5]-1, l.cols[11]+2
	top, bottom := l.rows[5]+1, l.rows[11]
	if l.large {
		left, right, top, bottom = left-1, right+1, top-1, bottom+1
	}
	// In a very large terminal the panels stay near the map.
	a := l.area.Intersect(image.Rect(left-maxWidth, top-maxHeight, right+maxWidth, bottom+maxHeight))
	return Corners{
		TopLeft:     image.Rect(a.Min.X, a.Min.Y, left, top),
		TopRight:    image.Rect(right, a.Min.Y, a.Max.X, top),
		BottomLeft:  image.Rect(a.Min.X, bottom, left, a.Max.Y),
		BottomRight: image.Rect(right, bottom, a.Max.X, a.Max.Y),
	}
}

// Corners are the four parts of the area that the map leaves free.
type Corners struct{ TopLeft, TopRight, BottomLeft, BottomRight image.Rectangle }

// PointAt returns the point at, or nearly at, a place on the screen.
func (l Layout) PointAt(at image.Point) (nearest fourstate.Point, found bool) {
	best := 0
	for p := range fourstate.Point(fourstate.Points) {
		d := at.Sub(l.Centre(p))
		dx, dy := max(d.X, -d.X), max(d.Y, -d.Y)
		isNear := dx <= l.pitch/2 && (dy == 0 || dy == 1 && !l.crowded(p))
		if distance := dx + 2*dy; isNear && (!found || distance < best) {
			nearest, best, found = p, distance, true
		}
	}
	return nearest, found
}

// Step returns the point that an arrow key leads to from p: straight on if
// there is one, or else the nearest that way.
func Step(
	p fourstate.Point,
	bottom fourstate.Seat,
	way image.Point,
	allowed func(fourstate.Point) bool,
) fourstate.Point {
	row, col := p.Grid(bottom)
	next, best := p, 0
	for q := range fourstate.Point(fourstate.Points) {
		r, c := q.Grid(bottom)
		ahead, aside := (c-col)*way.X+(r-row)*way.Y, (c-col)*way.Y+(r-row)*way.X
		if cost := 2*ahead + 3*max(aside, -aside); ahead > 0 && allowed(q) && (next == p || cost < best) {
			next, best = q, cost
		}
	}
	return next
}
