package view

import (
	"jadewar/table"
	"jadewar/tui/internal/boardui"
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
	// LabelPlayed describes the last event of a mirror, which is a move from the state before. Its tiles show what the
	// viewer knew of the pieces just after that move.
	LabelPlayed(t *theme.Theme, before *table.State, after *table.Mirror) MoveLabel
	// LabelLine describes moves that could be played one after another from the position on the board. It stops at
	// the first that has no piece to move, and leaves the remaining labels empty.
	LabelLine(t *theme.Theme, moves []string) []MoveLabel
	// WrapWithTiles wraps a text whose pieces were written for tiles by package explain, and returns its styled lines.
	WrapWithTiles(t *theme.Theme, text string, width int, style canvas.Style) []string
}

// Draw draws the tile in a list, where there may be another right below it. It returns the column after the tile.
func (t Tile) Draw(f *boardui.Frame, x, y int) int {
	end := f.Text(x, y, t.Label, t.Style)
	CutSeam(f, boardui.Row(x, y, end-x), BottomSeam)
	return end
}
