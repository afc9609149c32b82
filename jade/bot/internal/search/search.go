// Package search grows a tree of Jade moves, with a network to judge the leaves and to say which moves to try.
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

// A Style is how widely a search looks. Its numbers are in 256ths.
type Style struct {
	Exploration int64 // the weight of a move's prior against its results
	Caution     int64 // how much worse than its position an untried move is taken to be
	Steady      bool  // whether every leaf gets the same fillings, which tells moves apart sooner but never averages out
	Thorough    bool  // whether the root tries every move once before any twice
}

// A Setup is what a search works with.
type Setup struct {
	Style
	Network *network.Network
	Threads int
	Bytes   int64 // the tree stops growing at this size
}

// A Search grows one tree, with any number of workers.
type Search struct {
	playout.Position
	Root    *Node
	style   Style
	workers []*worker
	room    atomic.Int64
}

// New prepares to pick one of the choices in an unfinished game. It carries on from root unless that is nil.
func New(g *jade.Game, choices []jade.Move, root *Node, setup Setup, rng *rand.Rand) *Search {
	s := &Search{Position: playout.NewPosition(g), Root: root, style: setup.Style}
	for range setup.Threads {
		w := &worker{Search: s, playout: playout.New(s.Position, rng.Uint64()), judge: network.NewJudge(setup.Network, s.Grid)}
		w.playout.Steady, s.workers = setup.Steady, append(s.workers, w)
	}
	var moves []playout.Move
	for _, m := range choices {
		moves = append(moves, s.Pack(m))
	}
	if root == nil {
		w := s.workers[0]
		study := w.playout.Study()
		s.Root = &Node{visits: 1, value: w.judge.Value(&study, s.Turn)}
		s.Root.setOptions(moves, w.judge)
	} else {
		root.branches = slices.DeleteFunc(root.branches, func(b Branch) bool { return !slices.Contains(moves, b.Move) })
		root.untried = slices.DeleteFunc(root.untried, func(o option) bool { return !slices.Contains(moves, o.move) })
		root.findLikeliest()
	}
	s.room.Store(setup.Bytes - s.Root.Bytes())
	return s
}

// Run simulates until each worker has done so sims times since the search began, or the deadline has
// passed. It always tries at least one move, unless ctx is cancelled. The tree may be read between runs.
func (s *Search) Run(ctx context.Context, sims int, deadline time.Time) {
	together(ctx, len(s.workers), func(ctx context.Context, i int) {
		for w := s.workers[i]; ctx.Err() == nil && (w.sims == 0 || w.sims < sims && time.Until(deadline) > 0); w.sims++ {
			w.simulate()
		}
	})
}

// Sims returns how many simulations the first worker has made.
func (s *Search) Sims() int { return s.workers[0].sims }

type worker struct {
	*Search
	playout *playout.Playout
	judge   *network.Judge
	sims    int
	path    []step
	moves   []playout.Move
}

type step struct {
	node   *Node
	branch int
}

// simulate follows the tree to a leaf, judges that, and tells each node on the way.
func (w *worker) simulate() {
	w.playout.Position, w.path = w.Position, w.path[:0]
	for n := w.Root; n != nil; {
		n = w.descend(n)
	}
	value, leaf := w.judgeLeaf()
	for _, s := range slices.Backward(w.path) {
		value = network.Certain - value
		s.node.learn(s.branch, value, leaf)
		leaf = nil
	}
}

// descend makes one of the moves at n, and returns the node that follows, or nil at a leaf.
func (w *worker) descend(n *Node) *Node {
	n.mu.Lock()
	defer n.mu.Unlock()
	chosen := n.choose(w.style, w.style.Thorough && n == w.Root)
	w.path = append(w.path, step{n, chosen})
	b := &n.branches[chosen]
	b.Visits++
	b.Mean = b.value / b.Visits
	w.playout.Play(b.Move)
	return b.Child
}

// judgeLeaf returns the value for the role on turn, and a node unless the game is over or the tree is full.
func (w *worker) judgeLeaf() (int64, *Node) {
	study, turn := w.playout.Study(), w.playout.Turn
	if study.Over {
		return int64(study.Outcomes[2*turn]) * network.Certain / playout.Count, nil
	}
	value := w.judge.Value(&study, turn)
	if w.room.Add(-nodeBytes(2*len(study.Empty))) < 0 {
		return value, nil
	}
	w.moves = w.moves[:0]
	for _, cell := range study.Empty {
		w.moves = append(w.moves, playout.Move(2*cell), playout.Move(2*cell+1))
	}
	leaf := &Node{visits: 1, value: value}
	leaf.setOptions(w.moves, w.judge)
	return value, leaf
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
