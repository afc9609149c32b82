package playout

import (
	"iter"
	"math/bits"

	"jadewar/jade"
)

// rows has a bit for some of the cells of each row of a grid.
type rows [jade.MaxSide + 2]uint32

// A Position is the stones on a grid. It is copied by assignment.
type Position struct {
	*Grid
	stones [2]rows // x first
	empty  rows
	Turn   jade.Role
}

// NewPosition returns the stones of g.
func NewPosition(g *jade.Game) Position {
	p := Position{Grid: NewGrid(g.Rules().Size), Turn: g.Rules().First}
	for row := range p.Size.Rows {
		p.empty[row+1] = 1<<(p.Size.Cols+1) - 2
	}
	for _, m := range g.Moves() {
		p.Play(p.Pack(m))
	}
	return p
}

// Play puts a stone on an empty cell.
func (p *Position) Play(m Move) {
	row, col := uint32(m/2)/uint32(p.Stride), uint32(m/2)%uint32(p.Stride)
	p.stones[m%2][row] |= 1 << col
	p.empty[row] &^= 1 << col
	p.Turn = p.Turn.Other()
}

// appendEmpty appends the numbers of the empty cells.
func (p *Position) appendEmpty(cells []uint16) []uint16 {
	for i := range p.cells(&p.empty) {
		cells = append(cells, uint16(i))
	}
	return cells
}

// cells yields the numbers of some cells.
func (g *Grid) cells(some *rows) iter.Seq[int] {
	return func(yield func(int) bool) {
		for row := 1; row <= g.Size.Rows; row++ {
			for rest := some[row]; rest != 0; rest &= rest - 1 {
				if !yield(row*g.Stride + bits.TrailingZeros32(rest)) {
					return
				}
			}
		}
	}
}
