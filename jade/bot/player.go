// Package bot is the computer player for Jade.
//
// It searches a tree of moves, judges each leaf by 256 random playouts made at
// once, and tries first the cells that decided those playouts. Short wins and
// endings are worked out exactly.
package bot

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"jadewar/jade"
	"jadewar/jade/bot/internal/playout"
)

// Limits say how long to think. The zero value is the level's default, which for Hard is one second.
type Limits struct {
	// Time is the longest that the search may run. Easy and Normal need very little of it.
	Time time.Duration
	// Sims, if above zero, is a number of simulations to make instead, on one core. The
	// same seed and position then give the same move on any machine.
	Sims int
}

// A Player chooses moves, for either role. It thinks about one move at a time.
type Player struct {
	level  Level
	seed   uint64
	budget budget
	tree   *node
	game   *jade.Game // the position at the root of tree
}

// New returns a player whose random choices all come from seed.
func New(level Level, seed uint64) *Player { return &Player{level: level, seed: seed} }

// SetBudget sets the most threads and bytes that p's thinking may use from now on. Zero is the
// default: every core, and 128 MB, which is also the most that it has a use for. With less
// memory a long search stops growing and proofs reach less far, so [Limits.Sims] may give other
// results. SetBudget must not be called while p is thinking.
func (p *Player) SetBudget(cores int, memory int64) {
	before := p.budget.treeBytes()
	if p.budget = (budget{cores, memory}); p.budget.treeBytes() < before {
		p.tree, p.game = nil, nil
	}
}

// Move returns a move for the role on turn, and does not change g. It returns
// [jade.ErrOver] if the game is over, and ctx's error as soon as that is cancelled.
func (p *Player) Move(ctx context.Context, g *jade.Game, limits Limits) (jade.Move, error) {
	allowed := newAllowance(limits, p.level)
	if err := ctx.Err(); err != nil {
		return jade.Move{}, err
	}
	if _, over := g.Winner(); over {
		return jade.Move{}, jade.ErrOver
	}
	if wins := WinningMoves(g, 1); len(wins) > 0 {
		return wins[0], nil
	}
	rng := p.rng(g)
	choices := p.level.choices(g, rng)
	if len(choices) == 1 {
		return choices[0], nil
	}
	s := p.newSearch(g, choices, allowed, rng)
	if p.level == Hard {
		prover := newProver(allowed, p.budget, func() bool { return ctx.Err() != nil })
		if m, proof := prover.prove(g, s.root.value/s.root.visits); proof == Win {
			return m, nil
		}
	}
	s.run(ctx, allowed.sims, allowed.deadline())
	if err := ctx.Err(); err != nil {
		return jade.Move{}, err
	}
	return s.Unpack(s.root.favourites()[0].move), nil
}

func (p *Player) rng(g *jade.Game) *rand.Rand {
	return rand.New(rand.NewPCG(p.seed, uint64(g.Played())))
}

// newSearch goes on from the last search, and on every core, only if the clock alone limits it.
func (p *Player) newSearch(g *jade.Game, choices []jade.Move, allowed allowance, rng *rand.Rand) *search {
	b, root := budget{1, p.budget.memory}, (*node)(nil)
	if allowed.sims == unlimited {
		b, root = p.budget, p.recall(g)
	}
	s := newSearch(g, choices, root, b, rng)
	p.tree, p.game = s.root, g.Clone()
	return s
}

// recall returns what the last search learned about g, or nil.
func (p *Player) recall(g *jade.Game) *node {
	if p.tree == nil || p.game.Rules() != g.Rules() || p.game.Played() > g.Played() {
		return nil
	}
	moves, known := g.Moves(), p.game.Played()
	if !slices.Equal(moves[:known], p.game.Moves()) {
		return nil
	}
	n, grid := p.tree, playout.NewGrid(g.Rules().Size)
	for _, m := range moves[known:] {
		n = n.after(grid.Pack(m))
		if n == nil {
			break
		}
	}
	return n
}
