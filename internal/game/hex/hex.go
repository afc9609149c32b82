// Package hex has the geometry of Jade's board that is shared by the screens and the explanations of moves.
package hex

import "jadewar/jade"

// These are the steps from a cell to its six neighbours.
var (
	UpLeft    = jade.Cell{Row: -1}
	UpRight   = jade.Cell{Row: -1, Col: 1}
	Right     = jade.Cell{Col: 1}
	DownRight = jade.Cell{Row: 1}
	DownLeft  = jade.Cell{Row: 1, Col: -1}
	Left      = jade.Cell{Col: -1}
)

// Steps lists the steps to the six neighbours in clockwise order.
var Steps = [...]jade.Cell{UpLeft, UpRight, Right, DownRight, DownLeft, Left}

// These are the sets of sides that matter for a win.
const (
	TopAndBottom = jade.Top | jade.Bottom
	LeftAndRight = jade.Left | jade.Right
	AllSides     = TopAndBottom | LeftAndRight
)

// Add returns the cell that a step leads to. It may be off the board.
func Add(c, step jade.Cell) jade.Cell {
	return jade.Cell{Row: c.Row + step.Row, Col: c.Col + step.Col}
}

// Neighbours returns the six cells around c in clockwise order. Some may be off the board.
func Neighbours(c jade.Cell) (cells [len(Steps)]jade.Cell) {
	for i, step := range Steps {
		cells[i] = Add(c, step)
	}
	return cells
}

// SidesOf returns the sides of the board that a cell touches.
func SidesOf(size jade.Size, c jade.Cell) jade.Sides {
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
