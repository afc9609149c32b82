package playout

import (
	"math/bits"

	"jadewar/jade"
)

// Threats describe exactly what one more stone can do in a position.
type Threats struct {
	// Over reports whether the game is already won, by Winner. The other fields then have no meaning.
	Over   bool
	Winner jade.Role
	// Count is the number of moves that would complete each role's win, whoever played them. Move is one of them.
	Count [2]int
	Move  [2]Move
}

// A connection says how close one colour is to joining two opposite sides.
type connection struct {
	isJoined bool
	// cells holds the cells on which a stone of that colour leaves the sides joined. It may include occupied cells.
	cells cellSet
}

// Threats finds the wins in one move, for both roles.
func (p *Position) Threats() (t Threats) {
	var down, across [2]connection // indexed by colour
	for colour := range p.stones {
		p.findConnection(&down[colour], colour, Top)
		p.findConnection(&across[colour], colour, Left)
	}
	for colour := range p.stones {
		other := 1 - colour
		switch {
		case down[colour].isJoined && across[colour].isJoined:
			return Threats{Over: true, Winner: jade.Cross}
		case down[colour].isJoined && down[other].isJoined, across[colour].isJoined && across[other].isJoined:
			return Threats{Over: true, Winner: jade.Parallel}
		}
		for row := 1; row <= p.Size.Rows; row++ {
			joinsDown, joinsAcross := down[colour].cells[row]&p.empty[row], across[colour].cells[row]&p.empty[row]
			t.add(jade.Cross, joinsDown&joinsAcross, row*p.Stride, colour)
			if down[other].isJoined {
				t.add(jade.Parallel, joinsDown, row*p.Stride, colour)
			}
			if across[other].isJoined {
				t.add(jade.Parallel, joinsAcross, row*p.Stride, colour)
			}
		}
	}
	return t
}

// add records the winning moves of one colour in the row whose first index is rowStart.
func (t *Threats) add(role jade.Role, columns uint32, rowStart, colour int) {
	if columns != 0 {
		t.Count[role] += bits.OnesCount32(columns)
		t.Move[role] = Move(2*(rowStart+bits.TrailingZeros32(columns)) + colour)
	}
}

// findConnection fills c for a side and the opposite one.
func (p *Position) findConnection(c *connection, colour int, side Side) {
	stones := &p.stones[colour]
	near, far := p.edgeCells[side], p.edgeCells[side^1]
	spread(&near, stones, p.Size.Rows)
	spread(&far, stones, p.Size.Rows)
	for row := 1; row <= p.Size.Rows; row++ {
		c.cells[row] = near[row] & far[row]
		if c.cells[row]&stones[row] != 0 {
			*c = connection{isJoined: true, cells: p.empty}
			return
		}
	}
}

// spread adds to a set the neighbours of every stone in it, until it stops growing.
func spread(set, stones *cellSet, rows int) {
	var done cellSet
	for row := 1; row <= rows; {
		fresh := set[row] & stones[row] &^ done[row]
		if fresh == 0 {
			row++
			continue
		}
		done[row] |= fresh
		set[row-1] |= fresh | fresh<<1
		set[row] |= fresh<<1 | fresh>>1
		set[row+1] |= fresh | fresh>>1
		row = max(row-1, 1)
	}
}
