package view

import (
	"jadewar/table"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/theme"
)

// A MoveLabel describes a move in a list: the tile of the piece that moves, some words, and in a fight the tile of
// the piece that is attacked.
type MoveLabel struct {
	Mover, Defender Tile
	Words           string
}

// A Tile is a piece as it is drawn in a line of text. The zero Tile is no piece.
type Tile struct {
	Label string
	Style canvas.Style
}

// A MoveLabeller is a [Board] whose moves are listed as tiles and words, because their notation is hard to read.
type MoveLabeller interface {
	// LabelMoves describes moves that are played one after another from a position. It shows only the ranks that the
	// position does. An event whose Outcome is empty has not been played.
	LabelMoves(t *theme.Theme, before *table.State, moves []table.Event) []MoveLabel
}
