// Package search is a Monte Carlo tree search for Jade, in the style of AlphaZero.
//
// Each simulation descends the tree by the PUCT rule, evaluates the leaf with a batch of playouts and the network,
// and backs the value up to the root. Several workers can share one tree. Values and priors are fixed-point fractions
// of [network.ValueScale], so a search with one worker gives the same result on every machine.
//
// Start reading at [Search.Run]. The selection rule is in tree.go.
package search

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"jadewar/jade"
	"jadewar/jade/bot/internal/network"
	"jadewar/jade/bot/internal/playout"
)

// A Config holds the settings of a search.
type Config struct {
	Network *network.Network
	Threads int
	// MaxBytes is the size at which the tree stops growing. The search goes on, but adds no more nodes.
	MaxBytes int64
	// FixedPlayoutSeed gives every leaf the same random numbers (the method of common random numbers). Moves are then
	// told apart in fewer simulations, but the error of the playouts never averages out.
	FixedPlayoutSeed bool
	// TryAllRootMoves makes the root try every move once before it tries any move twice.
	TryAllRootMoves bool
}

// A Search grows one tree from one position.
type Search struct {
	playout.Position // the position at the root

	Root      *Node
	config    Config
	workers   []*worker
	freeBytes atomic.Int64 // the memory that the tree may still use
}

// New prepares a search among the candidate moves of an unfinished game. If root is not nil, it must be a tree for the
// same position. The search then continues that tree, after removing the moves that are not candidates.
func New(g *jade.Game, candidates []jade.Move, root *Node, config Config, rng *rand.Rand) *Search {
	s := &Search{Position: playout.NewPosition(g), Root: root, config: config}
	for range config.Threads {
		sampler := playout.NewSampler(s.Position, rng.Uint64())
		sampler.FixedSeed = config.FixedPlayoutSeed
		evaluator := network.NewEvaluator(config.Network, s.Grid)
		s.workers = append(s.workers, &worker{search: s, sampler: sampler, evaluator: evaluator})
	}
	var moves []playout.Move
	for _, m := range candidates {
		moves = append(moves, s.Pack(m))
	}
	if root == nil {
		w := s.workers[0]
		stats := w.sampler.Sample()
		value := w.evaluator.Evaluate(&stats, s.Turn)
		s.Root = newNode(value, moves, w.evaluator)
	} else {
		root.restrictTo(moves)
	}
	s.freeBytes.Store(config.MaxBytes - s.Root.Bytes())
	return s
}

// Run searches until each worker has made maxSims simulations, counting those of earlier calls, or until the deadline.
// Unless ctx is cancelled, each worker makes at least one simulation, so that the root has a move to return.
// The tree may be read between calls of Run, but not during one.
func (s *Search) Run(ctx context.Context, maxSims int, deadline time.Time) {
	runWorkers(ctx, len(s.workers), func(ctx context.Context, i int) {
		w := s.workers[i]
		for ctx.Err() == nil {
			if w.sims > 0 && (w.sims >= maxSims || time.Until(deadline) <= 0) {
				return
			}
			w.simulate()
			w.sims++
		}
	})
}

// Sims returns how many simulations the first worker has made.
func (s *Search) Sims() int { return s.workers[0].sims }

// A worker holds the state of one thread of a search.
type worker struct {
	search    *Search
	sampler   *playout.Sampler
	evaluator *network.Evaluator
	sims      int
	path      []pathEntry    // the edges that the current simulation has followed
	moves     []playout.Move // a reusable buffer
}

type pathEntry struct {
	node *Node
	edge int // an index of node.edges
}

// simulate runs one simulation: selection, evaluation and expansion of a leaf, and backup.
func (w *worker) simulate() {
	w.sampler.Position = w.search.Position
	w.path = w.path[:0]
	for n := w.search.Root; n != nil; {
		n = w.descend(n)
	}
	value, leaf := w.evaluateLeaf()
	for _, entry := range slices.Backward(w.path) {
		value = network.ValueScale - value // The other role is on turn at the parent.
		entry.node.backUp(entry.edge, value, leaf)
		leaf = nil // Only the last edge of the path leads to the leaf.
	}
}

// descend selects a move at n and plays it. It returns the move's child, or nil if it has none yet.
func (w *worker) descend(n *Node) *Node {
	n.mu.Lock()
	defer n.mu.Unlock()
	selected := n.selectEdge(w.search.config.TryAllRootMoves && n == w.search.Root)
	w.path = append(w.path, pathEntry{node: n, edge: selected})
	// Counting the visit before its value is known is a virtual loss. It steers other workers to other moves.
	edge := &n.edges[selected]
	edge.Visits++
	edge.Mean = edge.valueSum / edge.Visits
	w.sampler.Play(edge.Move)
	return edge.Child
}

// evaluateLeaf returns the value of the sampler's position for the role on turn, and a new node for that position.
// The node is nil if the game is over or the tree is full.
func (w *worker) evaluateLeaf() (int64, *Node) {
	stats := w.sampler.Sample()
	turn := w.sampler.Turn
	if stats.GameOver {
		// Every playout had the same outcome, so the role's first count is NumLanes if it has won, and 0 if it has
		// lost.
		return int64(stats.Outcomes[2*turn]) * network.ValueScale / playout.NumLanes, nil
	}
	value := w.evaluator.Evaluate(&stats, turn)
	freeBytes := w.search.freeBytes.Add(-nodeBytes(2 * len(stats.Empty)))
	if freeBytes < 0 {
		return value, nil
	}
	w.moves = w.moves[:0]
	for _, cell := range stats.Empty {
		w.moves = append(w.moves, playout.Move(2*cell), playout.Move(2*cell+1)) // an x and an o
	}
	return value, newNode(value, w.moves, w.evaluator)
}

// runWorkers runs work on n goroutines and waits for them. If one panics, the rest are cancelled, and the panic is
// raised again on the calling goroutine, where the caller can recover from it.
func runWorkers(ctx context.Context, n int, work func(ctx context.Context, worker int)) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	panics := make(chan string, n)
	var workers sync.WaitGroup
	for i := range n {
		workers.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					panics <- fmt.Sprintf("%v\n\n%s", cause, debug.Stack())
					cancel()
				}
			}()
			work(ctx, i)
		})
	}
	workers.Wait()
	if len(panics) > 0 {
		panic(<-panics)
	}
}
