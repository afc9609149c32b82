package warview

import (
	"image"
	"slices"

	"jadewar/fourstate"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/view"
)

// This file separates pieces that stand in neighbouring rows of the screen.

// standsOnAnother reports whether the very next row of the screen has a piece below the one on a point.
func (l Layout) standsOnAnother(position *fourstate.View, p fourstate.Point) bool {
	row, col := p.Grid(l.bottom)
	if row == lastLine || l.rows[row+1] > l.rows[row]+1 {
		return false
	}
	below, exists := l.pointOnGrid(row+1, col)
	return exists && position.At(below).Kind != fourstate.None
}

// pointOnGrid returns the point at a row and column of the grid, as the viewer sees it.
func (l Layout) pointOnGrid(row, col int) (fourstate.Point, bool) {
	for range l.bottom {
		row, col = lastLine-col, row
	}
	return fourstate.OnGrid(row, col)
}

// drawSeams cuts a thin gap along the bottom of each of some faces, which stand on other pieces. If a face has no cell
// to cut, the piece below it is cut along the top instead.
func drawSeams(f *boardui.Frame, faces []image.Rectangle) {
	slices.SortFunc(faces, func(a, b image.Rectangle) int { return a.Min.Y - b.Min.Y })
	for _, face := range faces {
		wasCut := view.CutSeam(f, face, view.BottomSeam)
		if !wasCut {
			view.CutSeam(f, face.Add(image.Pt(0, 1)), view.TopSeam)
		}
	}
}
