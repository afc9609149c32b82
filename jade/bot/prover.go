package bot

import (
	"math/bits"
	"time"

	"jadewar/jade"
	"jadewar/jade/bot/internal/network"
	"jadewar/jade/bot/internal/solver"
)

// A live cell is an empty cell whose colour can still change the winner. The solver's work at least doubles with each.
const (
	// alwaysSolveCells is the number of live cells up to which a position is solved, however short the time limit is.
	alwaysSolveCells = 13
	// untimedMaxCells and untimedMaxWork limit the solver when the limit is a number of simulations. They replace the
	// clock, so that the result is the same on every machine.
	untimedMaxCells = 22
	untimedMaxWork  = 60_000_000
	// winInTwoMinValue is the lowest value at which the prover looks for a win in two. Below it, such a win is too
	// unlikely to be worth the time.
	winInTwoMinValue = network.ValueScale * 9 / 10
)

// A prover tries to prove positions won or lost, within the limits of one move. It uses tactics for short wins on any
// board, and the solver for endings.
type prover struct {
	limits      searchLimits
	memory      int64
	maxCells    int            // the largest number of live cells that is attempted
	work        int64          // the solver's work so far
	isCancelled func() bool    // This is called often, so it must be cheap.
	solver      *solver.Solver // The solver is created when it is first needed.
	mustFinish  bool           // The current position is small enough to be solved regardless of the limits.
}

func newProver(limits searchLimits, b budget, isCancelled func() bool) *prover {
	return &prover{limits: limits, memory: b.solverBytes(), maxCells: maxLiveCells(limits), isCancelled: isCancelled}
}

// prove tries to prove an unfinished game for the role on turn, given the search's value for that role. With a Win it
// returns a winning move, and with a Loss it returns the best defence.
func (p *prover) prove(g *jade.Game, value int64) (jade.Move, Proof) {
	p.mustFinish = false
	if value >= winInTwoMinValue {
		t := newTactics(g)
		for _, m := range g.Legal() {
			if p.shouldStop() {
				break
			}
			if t.forcesWin(m, 2) {
				return m, Win
			}
		}
	}
	return p.solve(g)
}

// solve runs the solver on g, unless the position is too large for the time or the memory.
func (p *prover) solve(g *jade.Game) (jade.Move, Proof) {
	cells := solver.LiveCells(g)
	p.mustFinish = cells <= alwaysSolveCells
	// The truth tables may take half of the prover's memory, and the transposition table a quarter.
	tooLarge := !p.mustFinish && (cells > p.maxCells || solver.Bytes(cells) > p.memory/2)
	if tooLarge {
		return jade.Move{}, Unproved
	}
	if p.solver == nil {
		// A small position gets a small transposition table, because clearing a large one takes time.
		tableBytes := min(p.memory/4, 1<<max(cells, alwaysSolveCells+2))
		p.solver = solver.New(tableBytes)
	}
	workBefore := p.work
	result, ok := p.solver.Solve(g, func(work int64) bool {
		p.work = workBefore + work
		return p.shouldStop()
	})
	switch {
	case !ok:
		return jade.Move{}, Unproved
	case result.Wins:
		return result.Move, Win
	default:
		return result.Move, Loss
	}
}

// maxLiveCells returns the size of the largest position that is worth trying within the limits. Each doubling of the
// time allows one more cell, which gives 25 cells for one second.
func maxLiveCells(limits searchLimits) int {
	if !limits.isTimed() {
		return untimedMaxCells
	}
	const cellsInNoTime = alwaysSolveCells + 2
	doublings := bits.Len64(uint64(max(limits.maxTime.Milliseconds(), 0)))
	return min(cellsInNoTime+doublings, solver.MaxCells)
}

// shouldStop reports whether the prover must give up. It leaves the second half of the time for the search.
func (p *prover) shouldStop() bool {
	switch {
	case p.isCancelled():
		return true
	case p.mustFinish:
		return false
	case !p.limits.isTimed():
		return p.work > untimedMaxWork
	}
	return time.Since(p.limits.start) > p.limits.maxTime/2
}

// proveMove tries to prove a move for the role that makes it. It also returns the best play after the move, as far as
// that can be proved.
func (p *prover) proveMove(g *jade.Game, m jade.Move) (line []jade.Move, proof Proof) {
	mover := g.Turn()
	g = g.Clone()
	mustPlay(g, m)
	for len(line) < maxLineLength {
		if winner, over := g.Winner(); over {
			return line, proofFor(mover, winner)
		}
		next, result := p.bestMove(g)
		switch result {
		case Unproved:
			return line, proof
		case Win:
			proof = proofFor(mover, g.Turn())
		case Loss:
			proof = proofFor(mover, g.Turn().Other())
		}
		line = append(line, next)
		mustPlay(g, next)
	}
	return line, proof
}

// proofFor returns Win if role is the winner, and Loss if not.
func proofFor(role, winner jade.Role) Proof {
	if role == winner {
		return Win
	}
	return Loss
}

// bestMove returns the next move of a proved line, and the proof for the role on turn. It checks for a win or a loss
// in one move before it uses the solver. That works on any board, and it keeps the line short, because the solver
// returns any winning move and not the quickest.
func (p *prover) bestMove(g *jade.Game) (jade.Move, Proof) {
	p.mustFinish = false
	if p.isCancelled() {
		return jade.Move{}, Unproved
	}
	if m, proof := immediateResult(g); proof != Unproved {
		return m, proof
	}
	return p.solve(g)
}

// immediateResult returns a move that wins at once, or a move in a position where none is safe. Otherwise, and in a
// finished game, it returns Unproved.
func immediateResult(g *jade.Game) (jade.Move, Proof) {
	if _, over := g.Winner(); over {
		return jade.Move{}, Unproved
	}
	if wins := WinningMoves(g, 1); len(wins) > 0 {
		return wins[0], Win
	}
	if !newTactics(g).hasSafeMove() {
		return nonSuicidalMoves(g)[0], Loss
	}
	return jade.Move{}, Unproved
}
