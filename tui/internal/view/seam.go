package view

import (
	"image"

	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
)

// A Seam is a thin gap along one edge of a tile, which separates it from a tile in the next row of the screen.
type Seam rune

// The values are the block characters that draw the seams.
const (
	TopSeam    Seam = '▇'
	BottomSeam Seam = '▁'
)

// CutSeam cuts a seam in a tile that has been drawn. A cell holds only one character, so only the blank cells can be
// cut. It reports whether the tile had any.
func CutSeam(f *boardui.Frame, tile image.Rectangle, seam Seam) (wasCut bool) {
	for x := tile.Min.X; x < tile.Max.X; x++ {
		char, style := f.At(x, tile.Min.Y)
		if char != ' ' {
			continue
		}
		wasCut = true
		// Without colours, only a reversed tile is filled.
		if !f.ASCII && (style.BG != 0 || style.Reverse) {
			f.Set(x, tile.Min.Y, rune(seam), canvas.Style{FG: style.BG, Reverse: seam == BottomSeam})
		}
	}
	return wasCut
}
