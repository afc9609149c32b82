package warview

import (
	"image"
	"slices"

	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
)

// This file separates pieces that stand in neighbouring rows of the screen. A cell holds only one character, so a gap
// can be cut only in the cells of a piece that have no text, and only along one edge.

// A crowdedPiece is a piece that may have another in the very next row.
type crowdedPiece struct {
	face   image.Rectangle
	faceUp bool
}

func canDrawSeams(f *boardui.Frame) bool { return f.Shaded() && !f.ASCII }

// drawSeams cuts a thin gap along the bottom of each piece that stands on another. If a piece has no cell to cut, the
// pieces below it are cut along the top instead.
func drawSeams(f *boardui.Frame, pieces []crowdedPiece) {
	if !canDrawSeams(f) {
		return
	}
	slices.SortFunc(pieces, func(a, b crowdedPiece) int { return a.face.Min.Y - b.face.Min.Y })
	down := image.Pt(0, 1)
	// reachesDown has the faces, among those in higher rows, that have no gap along the bottom.
	reachesDown := map[image.Rectangle]bool{}
	for _, piece := range pieces {
		face := piece.face
		isBelow := func(other crowdedPiece) bool { return other.face == face.Add(down) }
		switch {
		case reachesDown[face.Sub(down)]:
			cutSeam(f, face, true /* atTop */)
			reachesDown[face] = true
		case !slices.ContainsFunc(pieces, isBelow):
		case piece.faceUp:
			// The lettering is dark, so an underline carries the gap on below the text.
			underlineText(f, face)
			cutSeam(f, face, false /* atTop */)
		default:
			reachesDown[face] = !cutSeam(f, face, false /* atTop */)
		}
	}
}

func underlineText(f *boardui.Frame, face image.Rectangle) {
	for x := face.Min.X; x < face.Max.X; x++ {
		// The second half of a wide character is 0.
		if char, style := f.At(x, face.Min.Y); char != ' ' && char != 0 {
			style.Underline = true
			f.Text(x, face.Min.Y, string(char), style)
		}
	}
}

// cutSeam cuts a gap along the top or the bottom of a face, and reports whether there was any cell to cut.
func cutSeam(f *boardui.Frame, face image.Rectangle, atTop bool) (wasCut bool) {
	for x := face.Min.X; x < face.Max.X; x++ {
		char, style := f.At(x, face.Min.Y)
		if char != ' ' {
			continue
		}
		wasCut = true
		if atTop {
			f.Set(x, face.Min.Y, '▇', canvas.Style{FG: style.BG})
		} else {
			f.Set(x, face.Min.Y, '▁', canvas.Style{FG: style.BG, Reverse: true})
		}
	}
	return wasCut
}
