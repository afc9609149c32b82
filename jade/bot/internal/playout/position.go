package playout

import (
	"iter"
	"math/bits"

	"jadewar/jade"
)

// The numbers of the colours, as in the lowest bit of a [Move].
const (
	colourX = 0
	colourO = 1
)

// A cellSet is a set of cells, with one word for each row of a [Grid] and one bit for each column. The border counts
// as row 0 and column 0.
type cellSet [jade.MaxSide + 2]uint32

// allCells returns the set of every cell on a board.
func allCells(size jade.Size) (cells cellSet) {
	for row := 1; row <= size.Rows; row++ {
		cells[row] = (1<<size.Cols - 1) << 1
	}
	return cells
}

// indexes yields the index of each cell in a set, in increasing order.
func (g *Grid) indexes(cells *cellSet) iter.Seq[int] {
	return func(yield func(int) bool) {
		for row := 1; row <= g.Size.Rows; row++ {
			for rest := cells[row]; rest != 0; rest &= rest - 1 {
				if !yield(row*g.Stride + bits.TrailingZeros32(rest)) {
					return
				}
			}
		}
	}
}

// A Position holds the stones on a board and the role on turn. Assigning it makes an independent copy.
type Position struct {
	*Grid
	stones [2]cellSet // indexed by colour
	empty  cellSet
	Turn   jade.Role
}

// NewPosition returns the current position of g.
func NewPosition(g *jade.Game) Position {
	rules := g.Rules()
	p := Position{Grid: NewGrid(rules.Size), empty: allCells(rules.Size), Turn: rules.First}
	for _, m := range g.Moves() {
		p.Play(p.Pack(m))
	}
	return p
}

// Play puts a stone on an empty cell and passes the turn. It does not check that the move is legal.
func (p *Position) Play(m Move) {
	cell, stride := uint32(m.Cell()), uint32(p.Stride)
	row, col := cell/stride, cell%stride
	p.stones[m%2][row] |= 1 << col
	p.empty[row] &^= 1 << col
	p.Turn = p.Turn.Other()
}

// appendEmpty appends the indexes of the empty cells.
func (p *Position) appendEmpty(cells []uint16) []uint16 {
	for cell := range p.indexes(&p.empty) {
		cells = append(cells, uint16(cell))
	}
	return cells
}
