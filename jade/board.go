// Package jade holds the rules and notation of Jade, Mark Thompson's connection
// game on hexagons.
//
// Either player may place either colour. Cross wins when one chain touches all
// four sides; Parallel wins when a chain of each colour joins the same two
// opposite sides. The package knows nothing of terminals, files or clocks.
//
// Start with [New] and [Game.Play].
package jade

import (
	"fmt"
	"iter"
	"strconv"
)

// The limits on a board's number of rows, and on its number of columns.
const (
	MinSide = 3
	MaxSide = 26
)

// A Size is the shape of a board.
type Size struct{ Rows, Cols int }

// DefaultSize returns the size of the standard board.
func DefaultSize() Size { return Size{Rows: 9, Cols: 11} }

func (s Size) String() string { return fmt.Sprintf("%dx%d", s.Rows, s.Cols) }

func (s Size) valid() bool {
	return min(s.Rows, s.Cols) >= MinSide && max(s.Rows, s.Cols) <= MaxSide
}

// Has reports whether c lies on the board.
func (s Size) Has(c Cell) bool { return c.Row >= 0 && c.Row < s.Rows && c.Col >= 0 && c.Col < s.Cols }

// Cells yields every cell, row by row from the top left.
func (s Size) Cells() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for i := range s.Rows * s.Cols {
			if !yield(Cell{Row: i / s.Cols, Col: i % s.Cols}) {
				return
			}
		}
	}
}

// A Cell is one hexagon, counted from 0 at the top left.
// Each row sits half a cell to the right of the row above.
type Cell struct{ Row, Col int }

func (c Cell) String() string { return string(rune('A'+c.Col)) + strconv.Itoa(c.Row+1) }

func (c Cell) neighbours() [6]Cell {
	return [6]Cell{
		{Row: c.Row, Col: c.Col - 1},
		{Row: c.Row, Col: c.Col + 1},
		{Row: c.Row - 1, Col: c.Col},
		{Row: c.Row - 1, Col: c.Col + 1},
		{Row: c.Row + 1, Col: c.Col - 1},
		{Row: c.Row + 1, Col: c.Col},
	}
}

// A Stone is what a cell holds.
type Stone uint8

// A cell is empty, or holds a stone of colour X or O.
const (
	Empty Stone = iota
	X
	O
)

var stoneNames = [...]string{Empty: ".", X: "x", O: "o"}

func (s Stone) String() string { return stoneNames[s] }

// Other returns the opposite colour. s must be X or O.
func (s Stone) Other() Stone { return X + O - s }

// A Role is one of the two players. Its value is also the number of that player's seat at a table.
type Role int

// The roles.
const (
	Cross Role = iota
	Parallel
)

var roleNames = [...]string{Cross: "Cross", Parallel: "Parallel"}

func (r Role) String() string { return roleNames[r] }

// Other returns r's opponent.
func (r Role) Other() Role { return 1 - r }

// A Move puts a stone on a cell.
type Move struct {
	Cell  Cell
	Stone Stone
}

func (m Move) String() string { return m.Cell.String() + m.Stone.String() }
