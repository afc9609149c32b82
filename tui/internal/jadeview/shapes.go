package jadeview

import (
	"image"
	"math"

	"jadewar/internal/game/hex"
	"jadewar/jade"
	"jadewar/tui/internal/canvas"
)

// Heights within a hexagon are measured in eighths of a row, which is what the block characters can show.
const (
	eighthsPerRow = 8
	// edgeSlope is how far the edge of a regular hexagon falls in one column: tan 30° of half a row.
	edgeSlope = 2.31
)

// drawShape draws a cell without anything written on it.
func (p *painter) drawShape(c jade.Cell) {
	r := p.rect(c)
	style := p.style(c)
	switch {
	case p.shape == hexagon:
		p.drawHexagon(c, style.BG)
	case p.shape == outline:
		p.Fill(r, style)
		p.drawOutline(c)
	case canFill(p.Frame) && style.BG == p.Tiles[1] && p.symbol(c) == "":
		// An empty brick is lower than its row, which separates it from the bricks above.
		for x := r.Min.X; x < r.Max.X; x++ {
			p.Set(x, r.Min.Y, '▆', canvas.Style{FG: style.BG})
		}
	default:
		p.Fill(r, style)
	}
}

// drawHexagon draws a cell one column at a time. It extends a stone to meet its neighbours of the same colour, so that
// a chain is seen as one shape.
func (p *painter) drawHexagon(c jade.Cell, colour canvas.Colour) {
	r := p.rect(c)
	centre := p.centre(c)
	middle := (centre.Y-r.Min.Y)*eighthsPerRow + eighthsPerRow/2
	for x := r.Min.X; x < r.Max.X; x++ {
		distance := max(x-centre.X, centre.X-x)
		up := p.halfHeight(distance)
		down := up
		above, below := hex.UpLeft, hex.DownLeft
		if x > centre.X {
			above, below = hex.UpRight, hex.DownRight
		}
		// A link reaches the far edge of the hexagon's first or last row.
		if p.isLinked(c, above) && p.isInLink(distance) {
			up = middle
		}
		if p.isLinked(c, below) && p.isInLink(distance) {
			down = middle
		}
		p.drawColumn(image.Pt(x, r.Min.Y), middle-up, middle+down, colour)
	}
	if p.isLinked(c, hex.Right) {
		half := max(p.rows+1, eighthsPerRow/2)
		p.drawColumn(image.Pt(r.Max.X, r.Min.Y), middle-half, middle+half, colour)
	}
}

// halfHeight returns how far a hexagon reaches above its middle, and below it, at a distance in columns from its tips.
func (s scale) halfHeight(distance int) int {
	const smallestRows, smallestTipCut = 2, 2
	tip := s.rows * eighthsPerRow / 2
	if s.rows == smallestRows {
		// At full height, its corners would need the same characters as those of the hexagons in the next row.
		tip -= smallestTipCut
	}
	return tip - int(math.Round(edgeSlope*float64(distance)))
}

// isInLink reports whether the column at a distance from a hexagon's middle is part of a link to another row.
func (p *painter) isInLink(distance int) bool {
	inset := p.cols / 10
	return distance > inset && distance < p.cols/2-inset
}

// drawColumn fills a column between two heights, which are measured downwards from the top of a character.
func (p *painter) drawColumn(at image.Point, top, bottom int, colour canvas.Colour) {
	for row := top / eighthsPerRow; row*eighthsPerRow < bottom; row++ {
		rowBottom := (row + 1) * eighthsPerRow
		switch {
		case rowBottom-top < eighthsPerRow:
			p.Set(at.X, at.Y+row, lowerBlock(rowBottom-top), canvas.Style{FG: colour})
		case bottom < rowBottom:
			// There are no upper blocks of every height, so the part that is left empty is drawn in reverse.
			p.Set(at.X, at.Y+row, lowerBlock(rowBottom-bottom), canvas.Style{FG: colour, Reverse: true})
		default:
			p.Set(at.X, at.Y+row, ' ', canvas.Style{BG: colour})
		}
	}
}

func lowerBlock(eighths int) rune { return '▁' + rune(eighths-1) }

// outlineEdges are the six edges of an outlined cell, placed relative to its centre.
var outlineEdges = [...]struct {
	at   image.Point
	step jade.Cell
	char rune
}{
	{at: image.Pt(-2, 0), step: hex.Left, char: '│'},
	{at: image.Pt(2, 0), step: hex.Right, char: '│'},
	{at: image.Pt(-1, -1), step: hex.UpLeft, char: '╱'},
	{at: image.Pt(1, -1), step: hex.UpRight, char: '╲'},
	{at: image.Pt(-1, 1), step: hex.DownLeft, char: '╲'},
	{at: image.Pt(1, 1), step: hex.DownRight, char: '╱'},
}

// drawOutline draws a cell's edges, except for those inside a chain.
func (p *painter) drawOutline(c jade.Cell) {
	for _, edge := range outlineEdges {
		at := p.centre(c).Add(edge.at)
		if p.isLinked(c, edge.step) {
			p.Set(at.X, at.Y, ' ', p.style(c))
		} else {
			p.Set(at.X, at.Y, edge.char, p.Path)
		}
	}
}
