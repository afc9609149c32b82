package bot

import (
	"math/bits"
	"time"

	"jadewar/jade"
	"jadewar/jade/bot/internal/network"
	"jadewar/jade/bot/internal/solver"
)

const (
	// sureCells is how many live cells are solved however short the time.
	sureCells = 13
	// simsCells and simsWork stand in for the clock when the limit is a number of simulations.
	simsCells = 22
	simsWork  = 60_000_000
	// hopeful is the value from which a win in two is looked for.
	hopeful = network.Certain * 9 / 10
)

// A prover finds what is certain about positions, for as long as one move's allowance lasts.
type prover struct {
	allowed   allowance
	memory    int64
	cancelled func() bool // called often
	solver    *solver.Solver
	sure      bool // whether the position in hand must be solved
}

func newProver(allowed allowance, b budget, cancelled func() bool) *prover {
	return &prover{allowed: allowed, memory: b.treeBytes(), cancelled: cancelled}
}

// prove judges an unfinished game for the role on turn, to whom the playouts give value.
// With a win comes the move, and with a loss some move that resists.
func (p *prover) prove(g *jade.Game, value int64) (jade.Move, Proof) {
	p.sure = false
	if value >= hopeful {
		t := newTactics(g)
		for _, m := range g.Legal() {
			if p.spent(0) {
				break
			}
			if t.forces(m, 2) {
				return m, Win
			}
		}
	}
	return p.solve(g)
}

func (p *prover) solve(g *jade.Game) (jade.Move, Proof) {
	cells := solver.LiveCells(g)
	if p.sure = cells <= sureCells; !p.sure && (cells > p.reach() || solver.Bytes(cells) > p.memory/2) {
		return jade.Move{}, Unproved
	}
	if p.solver == nil {
		p.solver = solver.New(min(p.memory/4, 1<<max(cells, sureCells+2)), p.spent)
	}
	switch verdict, ok := p.solver.Solve(g); {
	case !ok:
		return jade.Move{}, Unproved
	case verdict.Wins:
		return verdict.Move, Win
	default:
		return verdict.Move, Loss
	}
}

// reach returns the most live cells that are worth trying to solve in the time.
func (p *prover) reach() int {
	if p.allowed.time == forever {
		return simsCells
	}
	return min(sureCells+2+bits.Len64(uint64(max(p.allowed.time.Milliseconds(), 0))), solver.MaxCells)
}

// spent leaves the last quarter of the time for the search.
func (p *prover) spent(work int64) bool {
	switch {
	case p.cancelled():
		return true
	case p.sure:
		return false
	case p.allowed.time == forever:
		return work > simsWork
	}
	return time.Since(p.allowed.start) > p.allowed.time-p.allowed.time/4
}

// follow judges a move for the role that makes it, and returns the play that it can prove follows.
func (p *prover) follow(g *jade.Game, m jade.Move) (line []jade.Move, proof Proof) {
	mover := g.Turn()
	g = g.Clone()
	for play(g, m); len(line) < longestLine; play(g, m) {
		winner, over := g.Winner()
		if !over {
			var result Proof
			if m, result = p.reply(g); result == Unproved {
				break
			}
			if winner = g.Turn(); result == Loss {
				winner = winner.Other()
			}
		}
		if proof = Loss; winner == mover {
			proof = Win
		}
		if over {
			break
		}
		line = append(line, m)
	}
	return line, proof
}

// reply is solve, but finishes the game when it can, and knows a win or a loss in one on any board.
func (p *prover) reply(g *jade.Game) (jade.Move, Proof) {
	if p.sure = false; p.cancelled() {
		return jade.Move{}, Unproved
	}
	if wins := WinningMoves(g, 1); len(wins) > 0 {
		return wins[0], Win
	}
	for range newTactics(g).safeMoves {
		return p.solve(g)
	}
	return withoutSuicides(g)[0], Loss
}
