// Package search is a Monte Carlo graph search for Jade, in the style of AlphaZero.
//
// Each simulation descends from the root by the PUCT rule, evaluates a leaf with a batch of playouts and the network,
// and backs the value up. Positions that differ only in the order of their moves share a node (graph.go). Wins and
// losses are proved at the leaves and by the solver (endings.go), and backed up as in MCTS-Solver (Winands and others).
//
// Several workers can share one graph. Values and priors are fixed-point fractions of [network.ValueScale], so a search
// with one worker gives the same result on every machine.
//
// Start reading at [Search.Run], and then worker.go. The selection rule is in node.go.
package search

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"jadewar/jade"
	"jadewar/jade/bot/internal/network"
	"jadewar/jade/bot/internal/playout"
)

// A Config holds the settings of a search.
type Config struct {
	Network *network.Network
	Threads int
	// MaxBytes is the size at which the graph is pruned.
	MaxBytes int64
	// SolverBytes is the memory for the solver. With zero, the solver is not used.
	SolverBytes int64
	// SolverDeadline, unless it is zero, interrupts the solver. The deadline of [Search.Run] does not, so that pausing
	// a search cannot change its result.
	SolverDeadline time.Time
	// FixedPlayoutSeed gives every leaf the same random numbers (the method of common random numbers). Moves are then
	// told apart in fewer simulations, but the error of the playouts never averages out.
	FixedPlayoutSeed bool
	// TryAllRootMoves makes the root try every move once before it tries any move twice.
	TryAllRootMoves bool
}

// A Goal says which proofs end a search before its limits do. Every search ends once all the root's moves are proved.
type Goal int

// The goals.
const (
	// BestMove stops at a winning move. In a lost position it goes on, to find the move that is hardest to refute.
	BestMove Goal = iota
	// Result stops when the position is proved won or lost.
	Result
	// EveryMove goes on with the other moves after it has found a winning one.
	EveryMove
)

// A Search grows one graph from one position.
type Search struct {
	playout.Position // the position at the root

	Root    *Node
	game    *jade.Game
	config  Config
	graph   graph
	endings endings
	workers []*worker
}

// New prepares a search among the candidate moves of an unfinished game.
func New(g *jade.Game, candidates []jade.Move, config Config, rng *rand.Rand) *Search {
	s := &Search{
		Position: playout.NewPosition(g),
		game:     g.Clone(),
		config:   config,
		graph:    graph{nodes: map[uint64]*Node{}, maxBytes: config.MaxBytes},
		endings:  endings{maxBytes: config.SolverBytes, deadline: config.SolverDeadline},
	}
	for range config.Threads {
		sampler := playout.NewSampler(s.Position, rng.Uint64())
		sampler.FixedSeed = config.FixedPlayoutSeed
		evaluator := network.NewEvaluator(config.Network, s.Grid)
		s.workers = append(s.workers, &worker{search: s, sampler: sampler, evaluator: evaluator})
	}
	moves := make([]playout.Move, len(candidates))
	for i, m := range candidates {
		moves[i] = s.Pack(m)
	}
	w := s.workers[0]
	stats := w.sampler.Sample()
	value := w.evaluator.Evaluate(&stats, s.Turn)
	s.Root = newNode(positionKey(s.Grid, g), value, moves, w.evaluator)
	s.Root.solveAt.Store(s.endings.firstAttempt(&stats))
	return s
}

// Restrict drops every candidate that is not among the given moves. It must be called before the search starts.
func (s *Search) Restrict(moves []playout.Move) {
	isDropped := func(u untriedMove) bool { return !slices.Contains(moves, u.move) }
	s.Root.untried = slices.DeleteFunc(s.Root.untried, isDropped)
	s.Root.moveBestUntriedLast()
}

// Run searches until it reaches its goal, until each worker has made maxSims simulations, counting those of earlier
// calls, or until the deadline. Unless ctx is cancelled, it passes those limits if that is needed to find a move that
// is not proved to lose. The graph may be read between calls of Run, but not during one.
func (s *Search) Run(ctx context.Context, goal Goal, maxSims int, deadline time.Time) {
	work := func(ctx context.Context, i int) {
		w := s.workers[i]
		for ctx.Err() == nil && !s.HasReached(goal) && !s.graph.isFull() {
			if (w.sims >= maxSims || time.Until(deadline) <= 0) && s.hasMove() {
				return
			}
			w.descend(ctx)
		}
	}
	runWorkers(ctx, len(s.workers), work)
	for s.graph.isFull() {
		s.graph.prune(s.Root)
		runWorkers(ctx, len(s.workers), work)
	}
}

// HasReached reports whether the proofs so far leave nothing to search for.
func (s *Search) HasReached(goal Goal) bool {
	root := s.Root
	proof := root.Proof()
	if proof == Unproved {
		return false
	}
	if goal == Result || goal == BestMove && proof == Win {
		return true
	}
	root.mu.Lock()
	defer root.mu.Unlock()
	return len(root.untried) == 0 && !slices.ContainsFunc(root.edges, func(e Edge) bool { return e.Proof == Unproved })
}

// hasMove reports whether the root has tried a move that is not proved to lose.
func (s *Search) hasMove() bool {
	s.Root.mu.Lock()
	defer s.Root.mu.Unlock()
	s.Root.update()
	return slices.ContainsFunc(s.Root.edges, func(e Edge) bool { return e.Proof != Loss })
}

// Sims returns how many simulations the first worker has made.
func (s *Search) Sims() int { return s.workers[0].sims }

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
