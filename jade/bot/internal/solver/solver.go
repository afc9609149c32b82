// Package solver proves who wins a position of Jade.
//
// A won game stays won as the board fills, so a position is fully described by who wins each colouring of its empty
// cells. The solver works in three stages:
//
//  1. It finds the live cells, which are the empty cells whose colour can still change the winner (graph.go).
//  2. It builds a truth table, with one bit for each colouring of the live cells (position.go, truthtable.go).
//  3. It runs a depth-first negamax search on the truth table alone, with a transposition table (search.go).
//
// Time and memory at least double with each live cell. Start reading at [Solver.Solve].
package solver

import (
	"math/bits"
	"slices"

	"jadewar/jade"
)

// MaxCells is the largest number of live cells that a Solver accepts.
const MaxCells = 30

// MaxEmptyCells is the largest number of empty cells, live or not, that a Solver accepts.
const MaxEmptyCells = maxGraphCells

// The solver counts its work, so that a caller can limit it without a clock. The unit is the time that it takes to
// read one word of a truth table.
const (
	// SetUpWork is the cost of finding the live cells of a game.
	SetUpWork    = 8000
	tabulateWork = 64      // the cost of one recursive call of graph.tabulate
	nodeWork     = 16      // the cost of one node of the search, besides its truth table
	pollInterval = 1 << 14 // the work between two calls of shouldStop
)

const bytesPerWord = 8

// A Solver solves positions, and reuses its results from one position to the next.
type Solver struct {
	// transpositions is a hash table whose length is a power of two. An entry is the hash of a truth table, with its
	// lowest bit replaced by whether the player on turn wins. A new entry always overwrites the old one.
	transpositions []uint64

	scratch []uint64 // the truth tables along the current line

	// These describe the current call of Solve.
	shouldStop func(work int64) bool
	work       int64
	nextPoll   int64 // the work at which shouldStop is next called
	stopped    bool
}

// New returns a solver whose transposition table takes at most tableBytes.
func New(tableBytes int64) *Solver {
	maxEntries := uint64(max(tableBytes/bytesPerWord, 2))
	entries := 1 << (bits.Len64(maxEntries) - 1)
	return &Solver{transpositions: make([]uint64, entries)}
}

// TypicalWork returns about how much work it takes to solve a close position.
func TypicalWork(liveCells int) int64 { return SetUpWork + 1<<(liveCells*5/4) }

// Bytes returns the memory that is needed to solve a position, besides the transposition table.
func Bytes(liveCells int) int64 { return bytesPerWord * int64(scratchWords(liveCells)) }

// scratchWords returns the space for the truth tables along one line of the search. A move halves the table, but a
// pass does not, so each size can occur twice. The smallest tables take a whole word each.
func scratchWords(liveCells int) int { return 4*wordsFor(liveCells) + 4*cellsPerWord }

// A Result says who wins a position.
type Result struct {
	// Wins reports whether the role on turn wins.
	Wins bool
	// Move is a winning move. In a lost position it is the move that leaves the loser the most winning colourings.
	Move jade.Move
}

// Solve solves an unfinished game. It calls shouldStop several times a millisecond, with the work done so far, and
// gives up once that returns true. It reports false if it gave up, or if g has more than [MaxCells] live cells.
func (s *Solver) Solve(g *jade.Game, shouldStop func(work int64) bool) (Result, bool) {
	s.shouldStop, s.stopped = shouldStop, false
	s.work, s.nextPoll = SetUpWork, 0
	return s.solve(g)
}

func (s *Solver) solve(g *jade.Game) (Result, bool) {
	if g.Played() == 0 {
		return s.solveEmptyBoard(g)
	}
	p, ok := newPosition(g)
	if !ok || len(p.live) > MaxCells {
		return Result{}, false
	}
	if words := scratchWords(len(p.live)); len(s.scratch) < words {
		s.scratch = make([]uint64, words)
	}
	scratch := s.scratch
	clear(scratch[:2*wordsFor(len(p.live))])
	t := p.truthTable(scratch, s.addWork)
	scratch = scratch[len(t.words):]
	// Dominated actions are kept at the root, because the opening rules may forbid the action that dominates them.
	actions := slices.DeleteFunc(t.appendActions(nil, keepDominated), func(a scoredAction) bool {
		return g.Check(p.move(a.action)) != nil
	})
	best, wins := s.findWin(t, actions, scratch)
	if !wins {
		best = actions[0].action
	}
	return Result{Wins: wins, Move: p.move(best)}, !s.stopped
}

// solveEmptyBoard plays each first move on the real game, and solves the result. This is needed because the first move
// decides which replies the rules forbid, and a truth table does not know that.
func (s *Solver) solveEmptyBoard(g *jade.Game) (Result, bool) {
	size := g.Rules().Size
	openings := slices.DeleteFunc(g.Legal(), func(m jade.Move) bool { return !isCanonicalOpening(size, m) })
	// Central moves are the most likely to win, so they are tried first.
	slices.SortStableFunc(openings, func(a, b jade.Move) int {
		return squaredDistanceFromCentre(size, a.Cell) - squaredDistanceFromCentre(size, b.Cell)
	})
	for _, m := range openings {
		next := g.Clone()
		if err := next.Play(m); err != nil {
			panic(err)
		}
		reply, ok := s.solve(next)
		if !ok || !reply.Wins {
			return Result{Wins: true, Move: m}, ok // Without ok, the result has no meaning.
		}
	}
	return Result{Wins: false, Move: openings[0]}, true
}

// isCanonicalOpening picks one first move out of each set of symmetrical ones. The symmetries are swapping the
// colours, a half turn, and on a square board the reflections in the diagonals.
func isCanonicalOpening(size jade.Size, m jade.Move) bool {
	c := m.Cell
	inFirstHalf := 2*(c.Row*size.Cols+c.Col) < size.Rows*size.Cols
	if m.Stone == jade.O || !inFirstHalf {
		return false
	}
	onOrAboveBothDiagonals := c.Row <= c.Col && c.Row+c.Col < size.Rows
	return size.Rows != size.Cols || onOrAboveBothDiagonals
}

// squaredDistanceFromCentre measures in half cells, along axes that meet at 60 degrees.
func squaredDistanceFromCentre(size jade.Size, c jade.Cell) int {
	down, across := 2*c.Row+1-size.Rows, 2*c.Col+1-size.Cols
	return down*down + down*across + across*across
}

// addWork counts some work, and reports whether the solver must stop.
func (s *Solver) addWork(work int) (stop bool) {
	s.work += int64(work)
	if s.work >= s.nextPoll && !s.stopped {
		s.nextPoll = s.work + pollInterval
		s.stopped = s.shouldStop(s.work)
	}
	return s.stopped
}
