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
)

const (
	treeBytes = 64 << 20 // the garbage collector may double this
	nodeBytes = 400      // a node and its branches, without its credit
)

// A search grows one tree, with any number of workers.
type search struct {
	board   board
	root    *node
	choices []move       // the moves that the root may make
	moves   []move       // the moves that any other node may make, if still empty
	room    atomic.Int64 // how many more nodes fit
}

// newSearch prepares to pick one of the choices. It carries on from root unless that is nil.
func newSearch(g *jade.Game, choices []jade.Move, root *node) *search {
	s := &search{board: newBoard(g), root: root}
	for _, m := range choices {
		s.choices = append(s.choices, s.board.pack(m))
	}
	for _, i := range s.board.open {
		s.moves = append(s.moves, move(2*i), move(2*i+1))
	}
	if root == nil {
		s.root = s.newNode(g.Turn())
	}
	s.root.branches = slices.DeleteFunc(s.root.branches, func(b branch) bool { return !slices.Contains(s.choices, b.move) })
	s.root.rankAt = 0
	s.room.Store(int64(treeBytes/(nodeBytes+4*len(s.root.credit)) - s.root.count()))
	return s
}

func (s *search) newNode(turn jade.Role) *node {
	return &node{turn: turn, credit: make([]uint32, 2*s.board.area)}
}

// work simulates until it has done so sims times, or the deadline, if there is one, has passed.
// It always tries at least one move, unless ctx is cancelled.
func (s *search) work(ctx context.Context, rng *rand.PCG, sims int, deadline time.Time) {
	w := worker{search: s, playout: newPlayout(s.board, rng)}
	crossWins, credit := w.playout.study()
	s.root.learn(noBranch, crossWins, credit)
	for done := 1; ctx.Err() == nil; done++ {
		w.simulate()
		if done == sims || !deadline.IsZero() && time.Until(deadline) <= 0 {
			return
		}
	}
}

type worker struct {
	*search
	playout *playout
	path    []step
}

type step struct {
	node   *node
	branch int
}

// simulate follows the tree to a leaf, plays that out, and tells each node on the way.
func (w *worker) simulate() {
	copy(w.playout.stones, w.board.stones)
	w.path = w.path[:0]
	for n, moves := w.root, w.choices; n != nil; moves = w.moves {
		n = w.descend(n, moves)
	}
	// Credit costs more than the result does, so it waits for a leaf's second visit, when it gets a node.
	var credit []uint32
	var crossWins int
	if w.path[len(w.path)-1].branch == noBranch {
		crossWins, credit = w.playout.study()
	} else {
		crossWins = w.playout.run()
	}
	for _, s := range w.path {
		s.node.learn(s.branch, crossWins, credit)
	}
}

// descend makes one of the moves at n, and returns the node that follows, or nil at a leaf.
func (w *worker) descend(n *node, moves []move) *node {
	n.mu.Lock()
	defer n.mu.Unlock()
	chosen := noBranch
	if n.visits > 0 {
		chosen = n.choose(moves, w.playout.stones)
	}
	w.path = append(w.path, step{n, chosen})
	if chosen == noBranch {
		return nil
	}
	b := &n.branches[chosen]
	w.playout.stones[b.move.cell()] = b.move.stone()
	if b.child == nil && b.visits > 0 {
		room := w.room.Add(-1)
		if room >= 0 {
			b.child = w.newNode(n.turn.Other())
		}
	}
	b.visits++
	return b.child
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
