package jadeview

import (
	"image"
	"strings"

	"jadewar/jade"
)

// These are the steps from a cell to its six neighbours.
var (
	upLeft    = jade.Cell{Row: -1}
	upRight   = jade.Cell{Row: -1, Col: 1}
	toLeft    = jade.Cell{Col: -1}
	toRight   = jade.Cell{Col: 1}
	downLeft  = jade.Cell{Row: 1, Col: -1}
	downRight = jade.Cell{Row: 1}

	neighbours = [...]jade.Cell{upLeft, upRight, toLeft, toRight, downLeft, downRight}
)

func neighbour(c, step jade.Cell) jade.Cell {
	return jade.Cell{Row: c.Row + step.Row, Col: c.Col + step.Col}
}

func centreOf(size jade.Size) jade.Cell { return jade.Cell{Row: size.Rows / 2, Col: size.Cols / 2} }

// moveWithin returns where an arrow key moves a cursor, which cannot leave the board.
func moveWithin(size jade.Size, cursor jade.Cell, way image.Point) jade.Cell {
	if next := neighbour(cursor, jade.Cell{Row: way.Y, Col: way.X}); size.Has(next) {
		return next
	}
	return cursor
}

// stoneOf returns the stone whose letter ends a text, such as a move or the name of a key.
func stoneOf(text string) jade.Stone {
	if strings.HasSuffix(text, jade.X.String()) {
		return jade.X
	}
	return jade.O
}

// sidesOf returns the sides of the board that a cell touches.
func sidesOf(size jade.Size, c jade.Cell) jade.Sides {
	var sides jade.Sides
	if c.Row == 0 {
		sides |= jade.Top
	}
	if c.Row == size.Rows-1 {
		sides |= jade.Bottom
	}
	if c.Col == 0 {
		sides |= jade.Left
	}
	if c.Col == size.Cols-1 {
		sides |= jade.Right
	}
	return sides
}
