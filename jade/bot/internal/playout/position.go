package playout

import (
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
}

// NewPosition returns the stones of g.
func NewPosition(g *jade.Game) Position {
	p := Position{Grid: NewGrid(g.Rules().Size)}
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
}

// AppendEmpty appends the numbers of the empty cells.
func (p *Position) AppendEmpty(cells []uint16) []uint16 {
	for row := 1; row <= p.Size.Rows; row++ {
		for rest := p.empty[row]; rest != 0; rest &= rest - 1 {
			cells = append(cells, uint16(row*p.Stride+bits.TrailingZeros32(rest)))
		}
	}
	return cells
}
