package warview

import (
	"image"

	"jadewar/fourstate"
)

const lastLine = fourstate.GridSide - 1

// A Layout places the map on the screen, turned for one viewer.
type Layout struct {
	area   image.Rectangle
	origin image.Point // the centre of the grid's top left place
	pitch  image.Point
	bottom fourstate.Seat
}

// Fit returns the largest drawing that area has room for, with bottom's field at the bottom.
func Fit(area image.Rectangle, bottom fourstate.Seat) Layout {
	l := Layout{area: area, bottom: bottom, pitch: image.Pt(4, 1)}
	if area.Dy() > 2*lastLine {
		l.pitch.Y = 2
	}
	for _, wider := range [...]int{6, 8} {
		if area.Dx() >= wider*lastLine+wider-1 {
			l.pitch.X = wider
		}
	}
	span := l.place(lastLine, lastLine)
	l.origin = area.Min.Add(image.Pt((area.Dx()-1-span.X)/2, (area.Dy()-span.Y)/2))
	return l
}

// FaceWidth returns how many cells a piece takes: 3 or 5.
func (l Layout) FaceWidth() int {
	if l.pitch.X == 8 {
		return 5
	}
	return 3
}

// place returns the centre of a place on the grid.
func (l Layout) place(row, col int) image.Point {
	at := l.origin.Add(image.Pt(col*l.pitch.X, row*l.pitch.Y))
	if l.pitch.X == 4 {
		// An extra column on each side lets the back railways show beside the base-depots.
		at.X += min(col, 1) + col/lastLine
	}
	return at
}

// Centre returns the middle of a point.
func (l Layout) Centre(p fourstate.Point) image.Point { return l.place(p.Grid(l.bottom)) }

// Corners are the four parts of the area that the map leaves free.
type Corners struct{ TopLeft, TopRight, BottomLeft, BottomRight image.Rectangle }

// Corners returns the room for the panels.
func (l Layout) Corners() Corners {
	near, far, a := l.place(5, 5), l.place(11, 11), l.area
	left, right := near.X-l.pitch.X/2+1, far.X+l.pitch.X/2
	top, bottom := near.Y+1, far.Y
	// In a very large terminal the panels stay near the map.
	a = a.Intersect(image.Rect(left-46, top-14, right+46, bottom+14))
	return Corners{
		image.Rect(a.Min.X, a.Min.Y, left, top), image.Rect(right, a.Min.Y, a.Max.X, top),
		image.Rect(a.Min.X, bottom, left, a.Max.Y), image.Rect(right, bottom, a.Max.X, a.Max.Y),
	}
}

// PointAt returns the point at, or nearly at, a place on the screen.
func (l Layout) PointAt(at image.Point) (nearest fourstate.Point, found bool) {
	best := 0
	for p := range fourstate.Point(fourstate.Points) {
		d := at.Sub(l.Centre(p))
		dx, dy := max(d.X, -d.X), max(d.Y, -d.Y)
		if distance := dx + 2*dy; dx <= l.pitch.X/2 && dy <= l.pitch.Y/2 && (!found || distance < best) {
			nearest, best, found = p, distance, true
		}
	}
	return nearest, found
}

// Step returns the point that an arrow key leads to from p: straight on if
// there is one, or else the nearest that way.
func Step(p fourstate.Point, bottom fourstate.Seat, way image.Point, allowed func(fourstate.Point) bool) fourstate.Point {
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
