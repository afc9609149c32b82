package playout

import "math/bits"

// A bridge is a gap of two neighbouring empty cells that both touch two stones of
// one colour. Where one end is a side of the board, the other end is given twice.
type bridge struct{ oneGap, otherGap, oneEnd, otherEnd uint16 }

// A step leads from a cell to a neighbour.
type step struct{ down, right int }

// shapes are the three ways that a bridge can lie, as steps from one cell of its gap.
var shapes = [...]struct{ gap, oneEnd, otherEnd step }{
	{step{0, 1}, step{-1, 1}, step{1, 0}},
	{step{1, 0}, step{0, 1}, step{1, -1}},
	{step{1, -1}, step{1, 0}, step{0, -1}},
}

// at returns the cells of a row from which a step lands on one of r.
func (r *rows) at(row int, s step) uint32 { return bits.RotateLeft32(r[row+s.down], -s.right) }

// keepBridges gives the two cells of each standing bridge different colours, because
// whoever needs the link would answer a stone on one with a stone on the other.
// It returns the cells that are left free.
func (p *Playout) keepBridges() (free rows) {
	free = p.empty
	for _, s := range &shapes {
		gap := s.gap.down*p.Stride + s.gap.right
		for row := 1; row <= p.Size.Rows; row++ {
			// A side counts as both colours.
			x := ^(p.stones[1].at(row, s.oneEnd) | p.stones[1].at(row, s.otherEnd))
			o := ^(p.stones[0].at(row, s.oneEnd) | p.stones[0].at(row, s.otherEnd))
			standing := (x | o) &^ (p.empty.at(row, s.oneEnd) | p.empty.at(row, s.otherEnd))
			for {
				if standing &= free[row] & free.at(row, s.gap); standing == 0 {
					break
				}
				col := bits.TrailingZeros32(standing)
				free[row] &^= 1 << col
				free[row+s.gap.down] &^= 1 << (col + s.gap.right)
				i := row*p.Stride + col
				p.x[i+gap] = p.x[i].not()
			}
		}
	}
	return free
}

// mendBridges repairs the bridges that a filling makes to a stone or a side and then cuts.
func (p *Playout) mendBridges(free *rows) {
	bridges := p.bridges[:0]
	for _, s := range &shapes {
		gap, one, other := s.gap.down*p.Stride+s.gap.right, s.oneEnd.down*p.Stride+s.oneEnd.right, s.otherEnd.down*p.Stride+s.otherEnd.right
		for row := 1; row <= p.Size.Rows; row++ {
			likely := free[row] & free.at(row, s.gap) & (p.empty.at(row, s.oneEnd) ^ p.empty.at(row, s.otherEnd))
			oneOnBoard, otherOnBoard := p.board.at(row, s.oneEnd), p.board.at(row, s.otherEnd)
			for ; likely != 0; likely &= likely - 1 {
				i, oneEnd, otherEnd := row*p.Stride+bits.TrailingZeros32(likely), one, other
				if likely&-likely&oneOnBoard == 0 {
					oneEnd = other
				}
				if likely&-likely&otherOnBoard == 0 {
					otherEnd = one
				}
				bridges = append(bridges, bridge{uint16(i), uint16(i + gap), uint16(i + oneEnd), uint16(i + otherEnd)})
			}
		}
	}
	p.bridges = bridges
	p.mend(p.x, bridges)
}
