package bot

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
	"jadewar/jade/bot/internal/playout"
)

const nodeBytes = 400 // a node and its branches, without its credit

// A search grows one tree, with any number of workers.
type search struct {
	*playout.Grid
	root    *node
	choices []playout.Move // the moves that the root may make
	workers []*worker
	room    atomic.Int64 // how many more nodes fit
}

// newSearch prepares to pick one of the choices. It carries on from root unless that is nil.
func newSearch(g *jade.Game, choices []jade.Move, root *node, b budget, rng *rand.Rand) *search {
	start := playout.NewPosition(g)
	s := &search{Grid: start.Grid, root: root}
	for _, m := range choices {
		s.choices = append(s.choices, s.Pack(m))
	}
	if root == nil {
		s.root = s.newNode(g.Turn())
	}
	s.root.branches = slices.DeleteFunc(s.root.branches[:s.root.tried], func(b branch) bool { return !slices.Contains(s.choices, b.move) })
	s.root.tried, s.root.rankAt = len(s.root.branches), 0
	s.room.Store(b.treeBytes()/int64(nodeBytes+8*s.Area) - s.root.count())
	for range b.threads() {
		s.workers = append(s.workers, &worker{search: s, playout: playout.New(start, rng.Uint64())})
	}
	crossValue, credit := s.workers[0].study()
	s.root.learn(noBranch, crossValue, credit)
	return s
}

func (s *search) newNode(turn jade.Role) *node {
	return &node{turn: turn, credit: make([]playout.Credit, s.Area)}
}

// run simulates until each worker has done so sims times since the search began, or the deadline has passed.
// It always tries at least one move, unless ctx is cancelled.
func (s *search) run(ctx context.Context, sims int, deadline time.Time) {
	together(ctx, len(s.workers), func(ctx context.Context, i int) {
		for w := s.workers[i]; ctx.Err() == nil && (w.sims == 0 || w.sims < sims && time.Until(deadline) > 0); w.sims++ {
			w.simulate()
		}
	})
}

type worker struct {
	*search
	playout *playout.Playout
	sims    int
	path    []step
	cells   []uint16
	moves   []playout.Move
}

type step struct {
	node   *node
	branch int
}

// simulate follows the tree to a leaf, plays that out, and tells each node on the way.
func (w *worker) simulate() {
	w.playout.Restart()
	w.path = w.path[:0]
	for n := w.root; n != nil; {
		n = w.descend(n)
	}
	// Credit costs more than the result does, so it waits for a leaf's second visit, when it gets a node.
	var credit []playout.Credit
	var crossValue int64
	if w.path[len(w.path)-1].branch == noBranch {
		crossValue, credit = w.study()
	} else {
		crossValue = int64(w.playout.Run()) * certain / playout.Count
	}
	for _, s := range w.path {
		s.node.learn(s.branch, crossValue, credit)
	}
}

func (w *worker) study() (crossValue int64, credit []playout.Credit) {
	crossWins, credit := w.playout.Study()
	return int64(crossWins) * certain / playout.Count, credit
}

// descend makes one of the moves at n, and returns the node that follows, or nil at a leaf.
func (w *worker) descend(n *node) *node {
	n.mu.Lock()
	defer n.mu.Unlock()
	chosen := noBranch
	if n.visits > 0 {
		if n.visits >= n.rankAt {
			n.rank(w.movesAt(n))
		}
		chosen = n.choose()
	}
	w.path = append(w.path, step{n, chosen})
	if chosen == noBranch {
		return nil
	}
	b := &n.branches[chosen]
	w.playout.Play(b.move)
	if b.child == nil && b.visits > 0 && w.room.Add(-1) >= 0 {
		b.child = w.newNode(n.turn.Other())
	}
	b.visits++
	return b.child
}

// movesAt returns the moves from the node that the worker has reached.
func (w *worker) movesAt(n *node) []playout.Move {
	if n == w.root {
		return w.choices
	}
	w.cells, w.moves = w.playout.AppendEmpty(w.cells[:0]), w.moves[:0]
	for _, cell := range w.cells {
		w.moves = append(w.moves, playout.Move(2*cell), playout.Move(2*cell+1))
	}
	return w.moves
}

// together runs work on n goroutines and waits for them. If one panics, the
// rest are cancelled and the panic is raised again on the calling goroutine.
func together(ctx context.Context, n int, work func(ctx context.Context, worker int)) {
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
