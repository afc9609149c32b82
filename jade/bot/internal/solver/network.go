package solver

import (
	"math/bits"
	"slices"

	"jadewar/jade"
)

// A network says what an x on each empty cell would be joined to. Nodes 0 and 1 are
// two opposite sides, and the cells follow. Each node has a bit for itself and each neighbour.
type network []uint64

const (
	sideNodes = 2
	maxEmpty  = 64 - sideNodes
)

func newNetwork(g *jade.Game, empty []jade.Cell, near, far jade.Sides) network {
	size := g.Rules().Size
	var nodes [jade.MaxSide + 2][jade.MaxSide + 2]uint64 // with a frame
	for i, c := range empty {
		nodes[c.Row+1][c.Col+1] = 1 << (sideNodes + i)
	}
	touches := func(c jade.Cell) (sides, cells uint64) {
		for i, on := range [...]bool{c.Row == 0, c.Row == size.Rows-1, c.Col == 0, c.Col == size.Cols-1} {
			if side := jade.Top << i; on && (near | far).Has(side) {
				sides |= 1 << (i % 2)
			}
		}
		r, k := c.Row+1, c.Col+1
		return sides, nodes[r][k-1] | nodes[r][k+1] | nodes[r-1][k] | nodes[r-1][k+1] | nodes[r+1][k-1] | nodes[r+1][k]
	}
	n := make(network, sideNodes+len(empty))
	for i, c := range empty {
		sides, cells := touches(c)
		for rest := sides | cells; rest != 0; rest &= rest - 1 {
			n.join(1<<(sideNodes+i) | rest&-rest)
		}
	}
	var seen [jade.MaxSide][jade.MaxSide]bool
	for c := range size.Cells() {
		if g.At(c) != jade.X || seen[c.Row][c.Col] {
			continue
		}
		var around uint64
		for _, stone := range g.ChainAt(c).Cells {
			seen[stone.Row][stone.Col] = true
			sides, cells := touches(stone)
			around |= sides | cells
		}
		n.join(around)
	}
	n.prune()
	return n
}

// join makes neighbours of all of some nodes.
func (n network) join(nodes uint64) {
	for rest := nodes & n.all(); rest != 0; rest &= rest - 1 {
		n[bits.TrailingZeros64(rest)] |= nodes
	}
}

func (n network) all() uint64 { return 1<<len(n) - 1 }

func (n network) joined() bool { return n[0]&2 != 0 }

// reach returns the nodes that a path from one side can get to without crossing the other.
func (n network) reach(side int) uint64 {
	reached, done := n[side]&n.all(), uint64(3)
	for reached&^done != 0 {
		node := bits.TrailingZeros64(reached &^ done)
		reached, done = reached|n[node]&n.all(), done|1<<node
	}
	return reached
}

// prune cuts off cells that no shortest path between the sides could use.
func (n network) prune() {
	useful := n.reach(0) & n.reach(1)
	if n.joined() {
		useful = 0
	}
	for before := ^useful; before != useful; {
		before = useful
		for node := sideNodes; node < len(n); node++ {
			if n.allJoined(n[node] & (useful | 3)) {
				useful &^= 1 << node
			}
		}
	}
	for node := range n {
		n[node] &= useful | 3
		if (useful|3)>>node&1 == 0 {
			n[node] = 0
		}
	}
}

func (n network) allJoined(nodes uint64) bool {
	for rest := nodes; rest != 0; rest &= rest - 1 {
		if nodes&^n[bits.TrailingZeros64(rest)] != 0 {
			return false
		}
	}
	return true
}

// without removes a node that has no neighbours, and renumbers those after it.
func (n network) without(node int) network {
	below := uint64(1)<<node - 1
	for i, links := range n {
		n[i] = links&below | links>>1&^below
	}
	return slices.Delete(n, node, node+1)
}

// tabulate sets the bit, in words that start clear, of each colouring in which x joins the sides.
// It gives up if halted says so.
func (n network) tabulate(words []uint64, halted func(work int) bool) {
	last, half := len(n)-1, len(words)/2
	switch {
	case n.joined():
		for i := range words {
			words[i] = ^uint64(0)
		}
	case half == 0:
		words[0] = n.word()
	case n.reach(0)&2 == 0 || halted(tabulateWork):
	default:
		n[:last].tabulate(words[:half], halted)
		if n.allJoined(n[last] & n[:last].all()) {
			copy(words[half:], words[:half])
			return
		}
		var room [sideNodes + MaxCells]uint64
		withX := append(network(room[:0]), n[:last]...)
		withX.join(n[last])
		withX.tabulate(words[half:], halted)
	}
}

// word is tabulate for a network of at most six cells.
func (n network) word() (joined uint64) {
	var reach [sideNodes + wordCells]uint64
	reach[0] = ^uint64(0)
	for grown := true; grown; {
		grown = false
		for node := sideNodes; node < len(n); node++ {
			var beside uint64
			for rest := n[node] & n.all(); rest != 0; rest &= rest - 1 {
				beside |= reach[bits.TrailingZeros64(rest)]
			}
			if beside &^= withO[node-sideNodes]; beside != reach[node] {
				reach[node], grown = beside, true
			}
			joined |= beside & -(n[node] >> 1 & 1)
		}
	}
	return joined
}
