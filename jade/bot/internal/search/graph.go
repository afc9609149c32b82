package search

import (
	"slices"
	"sync"
	"sync/atomic"

	"jadewar/jade"
	"jadewar/jade/bot/internal/playout"
)

// A graph holds one node for each position that a search has evaluated, apart from the root. Stones have no owner, so
// every order of the same stones leads to the same node.
type graph struct {
	mu       sync.Mutex
	nodes    map[uint64]*Node // by the hash of the position
	bytes    atomic.Int64
	maxBytes int64
}

// moveKey returns a move's part of the hash of a position, which is the XOR of the keys of its stones (Zobrist
// hashing). The number of stones decides who is on turn. The key is the output function of SplitMix64.
func moveKey(m playout.Move) uint64 {
	x := uint64(m) * 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

func positionKey(grid *playout.Grid, g *jade.Game) (key uint64) {
	for _, m := range g.Moves() {
		key ^= moveKey(grid.Pack(m))
	}
	return key
}

// find returns the node of a position, or nil if there is none.
func (g *graph) find(key uint64) *Node {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.nodes[key]
}

// add stores a new node, and returns the node that now stands for its position. That is another one if a second worker
// was quicker.
func (g *graph) add(n *Node) *Node {
	g.mu.Lock()
	defer g.mu.Unlock()
	if existing := g.nodes[n.key]; existing != nil {
		return existing
	}
	g.nodes[n.key] = n
	g.bytes.Add(n.bytes())
	return n
}

func (g *graph) isFull() bool { return g.bytes.Load() > g.maxBytes }

// prune frees half of the graph by dropping the nodes with the fewest visits, so that a search can go on for as long
// as it has time. It must not be called while a worker is running.
func (g *graph) prune(root *Node) {
	for minVisits := int64(2); g.bytes.Load() > g.maxBytes/2; minVisits *= 2 {
		clear(g.nodes)
		g.bytes.Store(0)
		g.addDescendants(root, minVisits)
	}
}

// addDescendants stores the descendants of n that have at least minVisits, and cuts off the others. An edge keeps the
// value and the proof of a child that is cut off.
func (g *graph) addDescendants(n *Node, minVisits int64) {
	for i := range n.edges {
		e := &n.edges[i]
		switch child := e.Child; {
		case child == nil || child == wonNode || child == lostNode:
		case child.Visits() < minVisits:
			e.refresh()
			e.Child = nil
		case g.nodes[child.key] == nil:
			g.add(child)
			g.addDescendants(child, minVisits)
		}
	}
}

// Reuse gives a new search all that an earlier one found out about the positions after its moves. It must be called
// before [Search.Run], and the earlier search must not be used again. It does nothing if their rules differ.
func (s *Search) Reuse(earlier *Search) {
	if earlier.game.Rules() != s.game.Rules() {
		return
	}
	root := s.Root
	known := map[playout.Move]*Node{}
	for _, u := range root.untried {
		known[u.move] = earlier.graph.nodes[root.key^moveKey(u.move)]
	}
	// A move that was proved at once has no node of its own, and is known only to its edge.
	old := earlier.graph.nodes[root.key]
	if earlier.Root.key == root.key {
		old = earlier.Root
	}
	if old != nil {
		for _, e := range old.edges {
			known[e.Move] = e.Child
		}
	}
	for _, u := range slices.Clone(root.untried) {
		if child := known[u.move]; child != nil {
			e := root.edgeFor(u.move)
			e.Child, e.Visits = child, max(child.Visits(), 1)
		}
	}
	root.update()
	s.graph.addDescendants(root, 0)
	s.endings.reuse(&earlier.endings)
}

// Bytes estimates the memory that the graph uses.
func (s *Search) Bytes() int64 { return s.graph.bytes.Load() }
