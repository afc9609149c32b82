package jadeview

import (
	"image"

	"jadewar/jade"
)

// A Scale is how many columns and rows lie between the centres of neighbouring cells.
type Scale struct{ cols, rows int }

// The drawings. Large paints each hexagon, which takes colour, and Normal outlines it.
var (
	Large  = Scale{8, 3}
	Normal = Scale{4, 2}
	Loose  = Scale{4, 1}
	Dense  = Scale{2, 1}
)

// numberWidth is the room for a row's number.
const numberWidth = 3

// A Layout places a board on the screen.
type Layout struct {
	Size   jade.Size
	Scale  Scale
	Origin image.Point // the top left of the drawing, letters and numbers included
}

// Centre returns the middle of a cell.
func (l Layout) Centre(c jade.Cell) image.Point {
	s := l.Scale
	return l.Origin.Add(image.Pt(numberWidth+s.cols/2-1+c.Col*s.cols+c.Row*s.cols/2, s.rows+c.Row*s.rows))
}

// Extent returns the width and height of the drawing.
func (l Layout) Extent() image.Point {
	last := l.Centre(jade.Cell{Row: l.Size.Rows - 1, Col: l.Size.Cols - 1})
	return last.Sub(l.Origin).Add(image.Pt(l.Scale.cols/2+1, l.Scale.rows))
}

// RightEdge returns the first free column beside the rhombus, down to a line of the screen.
func (l Layout) RightEdge(y int) int {
	row := min(max((y-l.Origin.Y-1)/l.Scale.rows, 0), l.Size.Rows-1)
	return l.Centre(jade.Cell{Row: row, Col: l.Size.Cols - 1}).X + l.Scale.cols/2 + 1
}

// CellAt returns the cell whose hexagon holds a place on the screen.
func (l Layout) CellAt(at image.Point) (nearest jade.Cell, found bool) {
	best := 0
	for c := range l.Size.Cells() {
		d := at.Sub(l.Centre(c))
		if max(d.X, -d.X) > l.Scale.cols/2 || max(d.Y, -d.Y) >= l.Scale.rows {
			continue
		}
		// A character is about twice as tall as it is wide.
		if distance := d.X*d.X + 4*d.Y*d.Y; !found || distance < best {
			nearest, best, found = c, distance, true
		}
	}
	return nearest, found
}
