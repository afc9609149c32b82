package warview

import (
	"image"
	"slices"

	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
)

// This file separates pieces that stand in neighbouring rows of the screen. A cell holds only one character, so a gap
// can be cut only in the cells of a piece that have no text, and only along one edge.

func canDrawSeams(f *boardui.Frame) bool { return f.Shaded() && !f.ASCII }

// drawSeams cuts a thin gap along the bottom of each face that stands on another. A face that its text fills cannot be
// cut, so the faces below it are cut along the top instead.
func drawSeams(f *boardui.Frame, faces []image.Rectangle) {
	if !canDrawSeams(f) {
		return
	}
	slices.SortFunc(faces, func(a, b image.Rectangle) int { return a.Min.Y - b.Min.Y })
	down := image.Pt(0, 1)
	// reachesDown has the faces, among those in higher rows, that have no gap along the bottom.
	reachesDown := map[image.Rectangle]bool{}
	for _, face := range faces {
		switch {
		case reachesDown[face.Sub(down)]:
			cutSeam(f, face, true /* atTop */)
			reachesDown[face] = true
		case slices.Contains(faces, face.Add(down)):
			reachesDown[face] = !cutSeam(f, face, false /* atTop */)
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
