package jadeview

import (
	"image"

	"jadewar/jade"
	"jadewar/tui/internal/boardui"
)

// A shape is a way to draw a cell.
type shape int

const (
	hexagon shape = iota // filled with block characters, which needs 256 colours
	outline              // lines, with a row of them between two rows of cells
	brick                // one row high
)

// A scale is a shape, and the number of columns and rows between the centres of neighbouring cells.
// One of the columns is the gap between two cells.
type scale struct {
	shape      shape
	cols, rows int
}

// sharesRows reports whether a hexagon is drawn half a row lower, which puts its letter in its middle. Its lower tip
// then shares a row with the upper tips of the hexagons below it.
func (s scale) sharesRows() bool { return s.shape == hexagon && s.rows%2 == 0 }

// scales lists the drawings from the largest. A character is about twice as tall as it is wide, so a hexagon is regular
// when it has twice as many columns as rows.
var scales = []scale{
	{shape: hexagon, cols: 10, rows: 5},
	{shape: hexagon, cols: 8, rows: 4},
	{shape: hexagon, cols: 6, rows: 3},
	{shape: hexagon, cols: 4, rows: 2},
	{shape: outline, cols: 4, rows: 2},
	{shape: brick, cols: 4, rows: 1},
	{shape: brick, cols: 3, rows: 1},
	{shape: brick, cols: 2, rows: 1},
}

// numberWidth is the room for a row's number, on each side.
const numberWidth = 3

// labelling says how much room a drawing has for its letters and numbers.
type labelling int

const (
	allLabels   labelling = iota
	tightLabels           // Hexagons have no letters below them, and outlines have theirs inside the tips.
	noLabels
)

// A layout places a board on the screen.
type layout struct {
	scale
	size   jade.Size
	labels labelling
	origin image.Point // the top left of the drawing, including its letters and numbers
}

// canFill reports whether a terminal can show cells that are made of shaded block characters.
func canFill(f *boardui.Frame) bool { return f.Shaded() && !f.ASCII }

// margins returns the room above, below and on each side of the cells.
func (l layout) margins() (above, below, beside int) {
	if l.sharesRows() {
		below = 1
	}
	switch {
	case l.labels == noLabels && l.shape == outline:
		return 1, 1, 1
	case l.labels == noLabels:
		return 0, below, 0
	case l.labels == allLabels && l.shape == outline:
		return 2, 2, numberWidth
	case !l.hasLettersBelow():
		return 1, below, numberWidth
	default:
		return 1, below + 1, numberWidth
	}
}

func (l layout) hasLettersBelow() bool { return l.labels == allLabels || l.shape != hexagon }

// rect returns the characters that a cell fills, without the gap or the outline round it, and without a row that it
// shares with the cells below.
func (l layout) rect(c jade.Cell) image.Rectangle {
	above, _, beside := l.margins()
	corner := l.origin.Add(image.Pt(beside+c.Col*l.cols+c.Row*l.cols/2, above+c.Row*l.rows))
	size := image.Pt(l.cols-1, 1)
	if l.shape == hexagon {
		size.Y = l.rows
	}
	return image.Rectangle{Min: corner, Max: corner.Add(size)}
}

// centre returns where a cell's letter goes.
func (l layout) centre(c jade.Cell) image.Point {
	r := l.rect(c)
	return r.Min.Add(image.Pt((r.Dx()-1)/2, r.Dy()/2))
}

func (l layout) bounds() image.Rectangle {
	_, below, beside := l.margins()
	last := l.rect(jade.Cell{Row: l.size.Rows - 1, Col: l.size.Cols - 1})
	return image.Rectangle{Min: l.origin, Max: last.Max.Add(image.Pt(beside, below))}
}

// rightEdge returns the first column that is free beside the board, on a line of the screen and on all lines above it.
func (l layout) rightEdge(y int) int {
	above, _, beside := l.margins()
	if l.shape == outline {
		above--
	}
	row := min(max((y-l.origin.Y-above)/l.rows, 0), l.size.Rows-1)
	return l.rect(jade.Cell{Row: row, Col: l.size.Cols - 1}).Max.X + beside
}

// cellAt returns the cell that is drawn at a point of the screen. A gap belongs to the nearest cell.
func (l layout) cellAt(at image.Point) (nearest jade.Cell, found bool) {
	minDistance := 0
	for c := range l.size.Cells() {
		r := l.rect(c)
		if l.sharesRows() {
			r.Max.Y++
		}
		// Distances are doubled, so that they are whole numbers. A row counts as two columns.
		offset := at.Mul(2).Sub(r.Min.Add(r.Max).Sub(image.Pt(1, 1)))
		distance := offset.X*offset.X + 4*offset.Y*offset.Y
		if l.shape == outline {
			r = r.Inset(-1)
		} else if c.Col < l.size.Cols-1 {
			r.Max.X++
		}
		if at.In(r) && (!found || distance < minDistance) {
			nearest, minDistance, found = c, distance, true
		}
	}
	return nearest, found
}

// layouts lists the ways in which a terminal can draw a board, from the largest.
func layouts(f *boardui.Frame, size jade.Size, labellings ...labelling) []layout {
	var all []layout
	for _, s := range scales {
		if s.shape == hexagon && !canFill(f) || s.shape == outline && canFill(f) {
			continue
		}
		for _, labels := range labellings {
			all = append(all, layout{scale: s, size: size, labels: labels})
		}
	}
	return all
}

// fitCentred returns the largest drawing that fits in the middle of an area. If none fits, it returns the smallest.
func fitCentred(f *boardui.Frame, size jade.Size, area image.Rectangle, labellings ...labelling) (l layout, fits bool) {
	for _, l = range layouts(f, size, labellings...) {
		l.origin = area.Min.Add(area.Size().Sub(l.bounds().Size()).Div(2))
		if l.bounds().In(area) {
			return l, true
		}
	}
	return l, false
}

// scrollTo returns the scroll position nearest to the given one that shows a cell, if there is a cell to show, and that
// stays within the board. The layout's origin must be zero.
func (l layout) scrollTo(scroll, window image.Point, cell *jade.Cell) image.Point {
	if cell != nil {
		margin := image.Pt(2*numberWidth, 2)
		at := l.centre(*cell)
		scroll.X = min(max(scroll.X, at.X+margin.X-window.X), at.X-margin.X)
		scroll.Y = min(max(scroll.Y, at.Y+margin.Y-window.Y), at.Y-margin.Y)
	}
	limit := l.bounds().Size().Sub(window)
	return image.Pt(max(min(scroll.X, limit.X), 0), max(min(scroll.Y, limit.Y), 0))
}

// visibleCellAt is like cellAt, but ignores what is outside a window or under the labels at the window's edges.
func (l layout) visibleCellAt(at image.Point, window image.Rectangle) (jade.Cell, bool) {
	window.Min = window.Min.Add(image.Pt(numberWidth, 1))
	if !at.In(window) {
		return jade.Cell{}, false
	}
	return l.cellAt(at)
}
