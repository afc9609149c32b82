package jadeview

import (
	"image"

	"jadewar/jade"
	"jadewar/tui/internal/boardui"
)

// A scale is how many columns and rows lie between the centres of neighbouring cells.
// With more than one row, the last is the zigzag between two rows of hexagons.
type scale struct{ cols, rows int }

// scales are the drawings, from the largest. Without colours the largest is outlined.
var (
	outlined = scale{4, 2}
	scales   = []scale{
		{14, 6},
		{12, 5},
		{10, 5},
		{10, 4},
		{8, 4},
		{8, 3},
		{6, 3},
		{6, 2},
		outlined,
		{4, 1},
		{3, 1},
		{2, 1},
	}
)

// numberWidth is the room for a row's number, on each side.
const numberWidth = 3

// A layout places a board on the screen.
type layout struct {
	scale
	size   jade.Size
	origin image.Point // the top left of the drawing, letters and numbers included
	tight  bool        // the letters stand in the notches between hexagons, and take no rows
}

// margin is how many rows lie above the first cells.
func (l layout) margin() int { return boardui.Pick(l.rows == 1 || l.tight, 1, 2) }

// rect returns the part of a cell between its zigzags. The cell may be one just off the board.
func (l layout) rect(c jade.Cell) image.Rectangle {
	corner := l.origin.Add(image.Pt(numberWidth+c.Col*l.cols+c.Row*l.cols/2, l.margin()+c.Row*l.rows))
	return image.Rectangle{corner, corner.Add(image.Pt(l.cols, max(l.rows-1, 1)))}
}

func (l layout) bounds() image.Rectangle {
	last := l.rect(jade.Cell{Row: l.size.Rows - 1, Col: l.size.Cols - 1})
	return image.Rectangle{l.origin, last.Max.Add(image.Pt(numberWidth, l.margin()))}
}

// rightEdge returns the first free column beside the rhombus, down to a line of the screen.
func (l layout) rightEdge(y int) int {
	row := min(max((y-l.origin.Y-l.margin()+1)/l.rows, 0), l.size.Rows-1)
	return l.rect(jade.Cell{Row: row, Col: l.size.Cols - 1}).Max.X + numberWidth
}

// cellAt returns the cell whose hexagon holds a place on the screen.
func (l layout) cellAt(at image.Point) (nearest jade.Cell, found bool) {
	best := 0
	for c := range l.size.Cells() {
		r := l.rect(c)
		reach := boardui.Pick(l.rows > 1, 1, 0)
		// Distances are doubled, to be whole. A character is about twice as tall as it is wide.
		d := at.Mul(2).Sub(r.Min.Add(r.Max).Sub(image.Pt(1, 1)))
		distance := d.X*d.X + 4*d.Y*d.Y
		if at.In(image.Rect(r.Min.X, r.Min.Y-reach, r.Max.X, r.Max.Y+reach)) && (!found || distance < best) {
			nearest, best, found = c, distance, true
		}
	}
	return nearest, found
}

// fit returns the largest drawing of a board that fits is true of, or else the smallest.
func fit(f *boardui.Frame, size jade.Size, fits func(layout) bool) (l layout, ok bool) {
	for _, s := range scales {
		if hexagons := f.Coloured() && !f.ASCII; !hexagons && s.cols > outlined.cols {
			continue
		}
		for _, tight := range [...]bool{false, true} {
			l = layout{scale: s, size: size, tight: tight}
			if fits(l) {
				return l, true
			}
		}
	}
	return l, false
}
