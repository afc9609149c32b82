package jadeview

import (
	"image"
	"strings"

	"jadewar/internal/game/hex"
	"jadewar/jade"
)

func centreOf(size jade.Size) jade.Cell { return jade.Cell{Row: size.Rows / 2, Col: size.Cols / 2} }

// moveWithin returns where an arrow key moves a cursor, which cannot leave the board.
func moveWithin(size jade.Size, cursor jade.Cell, way image.Point) jade.Cell {
	if next := hex.Add(cursor, jade.Cell{Row: way.Y, Col: way.X}); size.Has(next) {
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
