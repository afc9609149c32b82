package jadeview

import (
	"image"
	"math"

	"jadewar/jade"
	"jadewar/tui/internal/boardui"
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
	case p.isSmallHexagon():
		p.drawSmallHexagon(c, style.BG)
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
	middle := p.centre(c).X
	tip := p.rows * eighthsPerRow / 2
	for x := r.Min.X; x < r.Max.X; x++ {
		distance := max(x-middle, middle-x)
		up := tip - int(math.Round(edgeSlope*float64(distance)))
		down := up
		above, below := upLeft, downLeft
		if x > middle {
			above, below = upRight, downRight
		}
		if p.isLinked(c, above) && p.isInLink(distance) {
			up = tip
		}
		if p.isLinked(c, below) && p.isInLink(distance) {
			down = tip
		}
		p.drawColumn(image.Pt(x, r.Min.Y), tip-up, tip+down, colour)
	}
	if p.isLinked(c, toRight) {
		halfHeight := p.rows + 1
		p.drawColumn(image.Pt(r.Max.X, r.Min.Y), tip-halfHeight, tip+halfHeight, colour)
	}
}

// drawSmallHexagon draws a row of three characters with a tip above and below, and the links to its neighbours.
func (p *painter) drawSmallHexagon(c jade.Cell, colour canvas.Colour) {
	const tipHeight = 2
	at := p.centre(c)
	fill := canvas.Style{BG: colour}
	p.Fill(boardui.Row(at.X-1, at.Y, p.cols-1), fill)
	p.drawColumn(at.Sub(image.Pt(0, 1)), eighthsPerRow-tipHeight, 2*eighthsPerRow+tipHeight, colour)
	if p.isLinked(c, toRight) {
		p.Set(at.X+2, at.Y, ' ', fill)
	}
	if p.isLinked(c, downLeft) {
		p.Set(at.X-1, at.Y+1, ' ', fill)
	}
	if p.isLinked(c, downRight) {
		p.Set(at.X+1, at.Y+1, ' ', fill)
	}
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
	{at: image.Pt(-2, 0), step: toLeft, char: '│'},
	{at: image.Pt(2, 0), step: toRight, char: '│'},
	{at: image.Pt(-1, -1), step: upLeft, char: '╱'},
	{at: image.Pt(1, -1), step: upRight, char: '╲'},
	{at: image.Pt(-1, 1), step: downLeft, char: '╲'},
	{at: image.Pt(1, 1), step: downRight, char: '╱'},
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
