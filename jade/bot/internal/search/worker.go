package search

import (
	"context"
	"slices"

	"jadewar/jade"
	"jadewar/jade/bot/internal/network"
	"jadewar/jade/bot/internal/playout"
)

// A worker holds the state of one thread of a search.
type worker struct {
	search    *Search
	sampler   *playout.Sampler
	evaluator *network.Evaluator
	sims      int            // the number of leaves that it has evaluated with the network
	path      []pathEntry    // the edges that the current descent has followed
	moves     []playout.Move // a reusable buffer
}

type pathEntry struct {
	node *Node
	edge int // an index of node.edges
	move playout.Move
}

// descend follows the best edges from the root until it has learnt something, and backs that up. It usually evaluates
// a new leaf, but may instead find a proof, or a position that has been searched by way of another order of moves.
func (w *worker) descend(ctx context.Context) {
	w.sampler.Position = w.search.Position
	w.path = w.path[:0]
	var child *Node
	for n := w.search.Root; ; n = child {
		w.solveIfDue(ctx, n)
		edge, ok := w.follow(n)
		if !ok {
			break
		}
		child = edge.Child
		key := n.key ^ moveKey(edge.Move)
		if child == nil {
			child = w.search.graph.find(key)
		}
		if child == nil {
			child = w.expand(key)
			break
		}
		// A child that has more visits than its edge was searched through another parent. Its value already holds more
		// than this edge has asked for.
		isAhead := edge.Child == nil || child.Visits() > edge.Visits+edge.running
		if isAhead || child.Proof() != Unproved {
			break
		}
	}
	for _, entry := range slices.Backward(w.path) {
		entry.backUp(child)
		child = entry.node
	}
}

// follow selects an edge of n and plays its move. It reports false if n has no move that is worth searching.
func (w *worker) follow(n *Node) (Edge, bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	isRoot := n == w.search.Root
	n.update()
	if n.Proof() != Unproved && !isRoot {
		return Edge{}, false
	}
	selected := n.selectEdge(isRoot && w.search.config.TryAllRootMoves)
	if selected == noEdge {
		return Edge{}, false
	}
	edge := &n.edges[selected]
	edge.running++
	w.path = append(w.path, pathEntry{node: n, edge: selected, move: edge.Move})
	w.sampler.Play(edge.Move)
	return *edge, true
}

// backUp finishes a visit of an edge, which has led to child.
func (p pathEntry) backUp(child *Node) {
	p.node.mu.Lock()
	defer p.node.mu.Unlock()
	e := &p.node.edges[p.edge]
	e.running--
	e.Visits++
	if e.Child == nil {
		e.Child = child
	}
	p.node.update()
}

// expand returns a node for the sampler's position.
func (w *worker) expand(key uint64) *Node {
	turn := w.sampler.Turn
	threats := w.sampler.Threats()
	switch {
	case threats.Over && threats.Winner == turn, !threats.Over && threats.Count[turn] > 0:
		return wonNode
	case threats.Over, threats.Count[turn.Other()] > 1: // One stone cannot stop two threats.
		return lostNode
	}

	stats := w.sampler.Sample()
	value := w.evaluator.Evaluate(&stats, turn)
	w.sims++
	w.moves = w.moves[:0]
	if threats.Count[turn.Other()] == 1 {
		// No stone elsewhere can stop a threat, because a won position stays won as the board fills.
		w.moves = append(w.moves, threats.Move[turn.Other()].OtherColour())
	} else {
		for _, cell := range stats.Empty {
			w.moves = append(w.moves, playout.Move(2*cell), playout.Move(2*cell+1)) // an x and an o
		}
	}
	if len(stats.Empty) == len(stats.Cells)-1 {
		// The rules may forbid one reply to the first move.
		g := w.currentGame()
		w.moves = slices.DeleteFunc(w.moves, func(m playout.Move) bool { return g.Check(stats.Unpack(m)) != nil })
	}
	n := newNode(key, value, w.moves, w.evaluator)
	n.solveAt.Store(w.search.endings.firstAttempt(&stats))
	return w.search.graph.add(n)
}

// currentGame returns the game at the end of the worker's path.
func (w *worker) currentGame() *jade.Game {
	g := w.search.game.Clone()
	for _, entry := range w.path {
		if err := g.Play(w.search.Unpack(entry.move)); err != nil {
			panic(err)
		}
	}
	return g
}
