// Package jade holds the rules and notation of Jade, Mark Thompson's connection
// game on hexagons.
//
// Either player may place either colour. Cross wins when one chain touches all
// four sides; Parallel wins when a chain of each colour joins the same two
// opposite sides. The package knows nothing of terminals, files or clocks.
package jade

import (
	"fmt"
	"iter"
	"strconv"
)

// The least and the greatest number of rows, and of columns.
const (
	MinSide = 3
	MaxSide = 26
)

// A Size is the shape of a board.
type Size struct{ Rows, Cols int }

// DefaultSize is the board that is played unless another is asked for.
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
	r, k := c.Row, c.Col
	return [6]Cell{{r, k - 1}, {r, k + 1}, {r - 1, k}, {r - 1, k + 1}, {r + 1, k - 1}, {r + 1, k}}
}

// A Stone is what a cell holds.
type Stone uint8

// The two colours, and their absence.
const (
	Empty Stone = iota
	X
	O
)

func (s Stone) String() string { return [...]string{".", "x", "o"}[s] }

// Other returns the colour that s is not.
func (s Stone) Other() Stone { return X + O - s }

// A Role is one of the two players. Its number is its seat.
type Role int

// The roles.
const (
	Cross Role = iota
	Parallel
)

func (r Role) String() string { return [...]string{"Cross", "Parallel"}[r] }

// Other returns r's opponent.
func (r Role) Other() Role { return 1 - r }

// A Move puts a stone on a cell.
type Move struct {
	Cell  Cell
	Stone Stone
}

func (m Move) String() string { return m.Cell.String() + m.Stone.String() }
