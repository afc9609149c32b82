package search

import (
	"context"
	"math"
	"sync"
	"time"

	"jadewar/jade"
	"jadewar/jade/bot/internal/playout"
	"jadewar/jade/bot/internal/solver"
)

// This file decides when the solver is run on a node. A node must first earn it: the search must have spent about as
// long on the node as the solver is expected to need. So the solver is used only on positions that matter, and where
// it fails, the search still has about half of the time. Everything is counted in the solver's units of work and not by
// the clock, so that the result is the same on every machine.

const (
	// workPerVisit is the solver's work that one visit earns. It takes about as long as a simulation.
	workPerVisit = 2000
	// overdraft is how many times its earnings one attempt may spend, because the expected work is only a rough guess.
	overdraft = 4
	// maxAttemptWork bounds one attempt to about half a second, because the search cannot pause during it. The next
	// attempt finds the results so far in the solver's transposition table.
	maxAttemptWork = 25_000_000
	// maxSolvedCells is the largest number of live cells that is attempted.
	maxSolvedCells = 22
	// never is a number of visits that no node reaches.
	never = math.MaxInt64
)

// endings holds the solver of a search. Only one worker uses it at a time.
type endings struct {
	maxBytes int64
	deadline time.Time

	mu         sync.Mutex
	solver     *solver.Solver
	tableBytes int64
	spent      int64 // the work of all attempts so far
}

// reuse takes over the solver of an earlier search, whose transposition table holds the rest of any win that it proved.
func (e *endings) reuse(earlier *endings) {
	if earlier.maxBytes == e.maxBytes {
		e.solver = earlier.solver
		e.tableBytes = earlier.tableBytes
	}
}

// visitsToEarn returns the visits that a node needs before it is solved, given its number of live cells.
func (e *endings) visitsToEarn(liveCells int) int64 {
	if liveCells > maxSolvedCells || solver.Bytes(liveCells) > e.maxBytes/2 {
		return never
	}
	return solver.TypicalWork(liveCells) / workPerVisit
}

// firstAttempt returns the visits at which a new node is first offered to the solver. Counting its live cells exactly
// would be slow, but every cell that has decided a playout is live.
func (e *endings) firstAttempt(stats *playout.Stats) int64 {
	if e.maxBytes == 0 || len(stats.Empty) > solver.MaxEmptyCells {
		return never
	}
	pivotalCells := 0
	for _, cell := range stats.Empty {
		if [4]int16(stats.Features[cell][playout.PivotalFeatures:]) != [4]int16{} {
			pivotalCells++
		}
	}
	const minVisits = 2
	return max(e.visitsToEarn(pivotalCells), minVisits)
}

// solveIfDue runs the solver on n, which is at the end of the worker's path, if n has earned that.
func (w *worker) solveIfDue(ctx context.Context, n *Node) {
	e := &w.search.endings
	visits := n.Visits()
	if visits < n.solveAt.Load() || n.Proof() != Unproved || !e.mu.TryLock() {
		return
	}
	defer e.mu.Unlock()
	// Every node on a path earns from the same simulation, so the total needs a limit of its own.
	if e.spent > int64(w.sims)*workPerVisit {
		return
	}
	g := w.currentGame()
	liveCells := solver.LiveCells(g)
	e.spent += solver.SetUpWork
	if needed := e.visitsToEarn(liveCells); visits < needed {
		n.solveAt.Store(needed)
		return
	}
	maxWork := min(overdraft*visits*workPerVisit, maxAttemptWork)
	result, ok := e.solve(ctx, g, liveCells, maxWork)
	if !ok {
		n.solveAt.Store(visits + maxWork/workPerVisit/2)
		return
	}

	n.mu.Lock()
	defer n.mu.Unlock()
	n.solveAt.Store(never)
	if !result.Wins {
		n.setProof(Loss)
		return
	}
	if edge := n.edgeFor(w.search.Pack(result.Move)); edge != nil { // The root may lack the move.
		edge.Child = lostNode
		edge.Visits++
		n.update()
	}
}

// solve makes one attempt, and reports whether it succeeded.
func (e *endings) solve(ctx context.Context, g *jade.Game, liveCells int, maxWork int64) (solver.Result, bool) {
	// The transposition table starts small, because clearing a large one would take longer than a short search.
	const minTableBytes, growth int64 = 1 << 16, 8
	if e.solver == nil || e.tableBytes < min(1<<liveCells, e.maxBytes/2) {
		e.tableBytes = min(max(growth<<liveCells, minTableBytes), e.maxBytes/2)
		e.solver = solver.New(e.tableBytes)
	}
	var attemptWork int64
	result, ok := e.solver.Solve(g, func(work int64) bool {
		attemptWork = work
		return work > maxWork || ctx.Err() != nil || !e.deadline.IsZero() && time.Until(e.deadline) <= 0
	})
	e.spent += attemptWork
	return result, ok
}
