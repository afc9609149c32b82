package solver

import (
	"math/bits"
	"slices"

	"jadewar/jade"
)

// A graph describes how x can still join two opposite sides of the board. Nodes 0 and 1 are the sides, and the other
// nodes are the empty cells. Two nodes are adjacent if they touch each other, or touch the same chain of x stones.
//
// Each element is the set of a node's neighbours, as a bit mask that includes the node itself. A graph can be sliced to
// drop its last nodes, so a mask may have bits beyond the last node.
type graph []uint64

const (
	sideNodes     = 2
	nearSideBit   = 1 << 0 // the mask of node 0
	farSideBit    = 1 << 1 // the mask of node 1
	bothSideBits  = 1<<sideNodes - 1
	maxGraphCells = 64 - sideNodes // A set of nodes must fit in one word.
)

// An axis is a pair of opposite sides.
type axis int

const (
	topToBottom axis = iota
	leftToRight
)

// A nodeMap finds the nodes of a graph that a cell of the board touches.
type nodeMap struct {
	size jade.Size
	axis axis
	// masks holds the bit of each empty cell's node. It has a border one cell wide, so that every cell has six
	// neighbours.
	masks [jade.MaxSide + 2][jade.MaxSide + 2]uint64
}

// neighbours returns the sides and the empty cells that touch c.
func (m *nodeMap) neighbours(c jade.Cell) uint64 {
	row, col := c.Row+1, c.Col+1
	nodes := m.masks[row][col-1] | m.masks[row][col+1] | m.masks[row-1][col] | m.masks[row-1][col+1] |
		m.masks[row+1][col-1] | m.masks[row+1][col]
	coordinate, length := c.Row, m.size.Rows
	if m.axis == leftToRight {
		coordinate, length = c.Col, m.size.Cols
	}
	if coordinate == 0 {
		nodes |= nearSideBit
	}
	if coordinate == length-1 {
		nodes |= farSideBit
	}
	return nodes
}

// newGraph returns the pruned graph of a game along one axis. Its nodes follow the order of the empty cells.
func newGraph(game *jade.Game, empty []jade.Cell, along axis) graph {
	nodes := nodeMap{size: game.Rules().Size, axis: along}
	for i, c := range empty {
		nodes.masks[c.Row+1][c.Col+1] = 1 << (sideNodes + i)
	}
	g := make(graph, sideNodes+len(empty))
	for i, c := range empty {
		for rest := nodes.neighbours(c); rest != 0; rest &= rest - 1 {
			neighbour := rest & -rest
			g.addClique(1<<(sideNodes+i) | neighbour)
		}
	}
	var visited [jade.MaxSide][jade.MaxSide]bool
	for c := range nodes.size.Cells() {
		if game.At(c) != jade.X || visited[c.Row][c.Col] {
			continue
		}
		var aroundChain uint64
		for _, stone := range game.ChainAt(c).Cells {
			visited[stone.Row][stone.Col] = true
			aroundChain |= nodes.neighbours(stone)
		}
		g.addClique(aroundChain)
	}
	g.prune()
	return g
}

// addClique makes all the given nodes adjacent to each other.
func (g graph) addClique(nodes uint64) {
	for rest := nodes & g.allNodes(); rest != 0; rest &= rest - 1 {
		g[bits.TrailingZeros64(rest)] |= nodes
	}
}

// isClique reports whether all the given nodes are adjacent to each other.
func (g graph) isClique(nodes uint64) bool {
	for rest := nodes; rest != 0; rest &= rest - 1 {
		if nodes&^g[bits.TrailingZeros64(rest)] != 0 {
			return false
		}
	}
	return true
}

func (g graph) allNodes() uint64 { return 1<<len(g) - 1 }

// sidesJoined reports whether x has already joined the two sides.
func (g graph) sidesJoined() bool { return g[0]&farSideBit != 0 }

// reachableFrom returns the nodes that a path from one side can reach without passing through the other side.
func (g graph) reachableFrom(side int) uint64 {
	reached := g[side] & g.allNodes()
	expanded := uint64(bothSideBits)
	for reached&^expanded != 0 {
		node := bits.TrailingZeros64(reached &^ expanded)
		reached |= g[node] & g.allNodes()
		expanded |= 1 << node
	}
	return reached
}

// prune disconnects cells that x can never need. These are the cells that cannot be reached from both sides, and the
// cells whose neighbours form a clique, since any path can go round those.
func (g graph) prune() {
	useful := g.reachableFrom(0) & g.reachableFrom(1)
	if g.sidesJoined() {
		useful = 0
	}
	useful |= bothSideBits
	for changed := true; changed; {
		before := useful
		for node := sideNodes; node < len(g); node++ {
			if g.isClique(g[node] & useful) {
				useful &^= 1 << node
			}
		}
		changed = useful != before
	}
	for node := range g {
		g[node] &= useful
		if useful>>node&1 == 0 {
			g[node] = 0
		}
	}
}

// removeNode removes a node that has no neighbours, and renumbers those after it. It overwrites g.
func (g graph) removeNode(node int) graph {
	below := uint64(1)<<node - 1
	for i, neighbours := range g {
		g[i] = neighbours&below | neighbours>>1&^below
	}
	return slices.Delete(g, node, node+1)
}

// tabulate sets the bit of each colouring of the cells in which x joins the sides. The words must start as zero, and
// have the layout of a [truthTable]. It gives up if addWork reports that the solver must stop.
//
// It recurses on the last cell. An o there deletes the node, and an x also makes its neighbours adjacent.
func (g graph) tabulate(words []uint64, addWork func(work int) (stop bool)) {
	if g.sidesJoined() {
		for i := range words {
			words[i] = allBits
		}
		return
	}
	if len(words) == 1 {
		words[0] = g.tabulateWord()
		return
	}
	if g.reachableFrom(0)&farSideBit == 0 {
		return
	}
	if stop := addWork(tabulateWork); stop {
		return
	}
	last, half := len(g)-1, len(words)/2
	withO := g[:last]
	withO.tabulate(words[:half], addWork)
	if g.isClique(g[last] & withO.allNodes()) {
		// An x would add no edges, so the cell's colour makes no difference.
		copy(words[half:], words[:half])
		return
	}
	var buffer [sideNodes + MaxCells]uint64
	withX := append(graph(buffer[:0]), withO...)
	withX.addClique(g[last])
	withX.tabulate(words[half:], addWork)
}

// tabulateWord returns the colourings in which x joins the sides, for a graph of at most cellsPerWord cells. It runs
// one flood fill on all 64 colourings at once.
func (g graph) tabulateWord() (joined uint64) {
	// reach holds, for each node, the colourings in which it is an x that is connected to side 0.
	var reach [sideNodes + cellsPerWord]uint64
	reach[0] = allBits
	for changed := true; changed; {
		changed = false
		for node := sideNodes; node < len(g); node++ {
			var connected uint64
			for rest := g[node] & g.allNodes(); rest != 0; rest &= rest - 1 {
				connected |= reach[bits.TrailingZeros64(rest)]
			}
			connected &^= oMasks[node-sideNodes]
			if connected != reach[node] {
				reach[node] = connected
				changed = true
			}
			touchesFarSide := -(g[node] >> 1 & 1) // all ones or zero, which avoids a branch
			joined |= connected & touchesFarSide
		}
	}
	return joined
}
