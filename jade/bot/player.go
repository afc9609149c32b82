// Package bot is the computer player for Jade.
//
// It searches a tree of moves. Each leaf is filled up at random 256 times at once,
// and a small network reads those playouts to judge it and to say which moves to
// try. Short wins and endings are worked out exactly.
package bot

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"jadewar/jade"
	"jadewar/jade/bot/internal/network"
	"jadewar/jade/bot/internal/playout"
	"jadewar/jade/bot/internal/search"
)

// The search's style.
const (
	exploration = 160
	caution     = 25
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
	tree   *search.Node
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
	if p.level != Hard {
		p.tree, p.game = nil, nil // Easy's root lacks most moves, so an analysis must not go on from it.
	} else {
		prover := newProver(allowed, p.budget, func() bool { return ctx.Err() != nil })
		if m, proof := prover.prove(g, s.Root.Mean()); proof == Win {
			return m, nil
		}
	}
	s.Run(ctx, allowed.sims, allowed.deadline())
	if err := ctx.Err(); err != nil {
		return jade.Move{}, err
	}
	return s.Unpack(s.Root.Favourites()[0].Move), nil
}

func (p *Player) rng(g *jade.Game) *rand.Rand {
	return rand.New(rand.NewPCG(p.seed, uint64(g.Played())))
}

// newSearch goes on from the last search, and on every core, only if the clock alone limits it.
func (p *Player) newSearch(g *jade.Game, choices []jade.Move, allowed allowance, rng *rand.Rand) *search.Search {
	setup := search.Setup{Style: search.Style{Exploration: exploration, Caution: caution}, Network: network.Trained(), Threads: 1, Bytes: p.budget.treeBytes()}
	var root *search.Node
	if allowed.sims == unlimited {
		setup.Threads, root = p.budget.threads(), p.recall(g)
	}
	s := search.New(g, choices, root, setup, rng)
	p.tree, p.game = s.Root, g.Clone()
	return s
}

// recall returns what the last search learned about g, or nil.
func (p *Player) recall(g *jade.Game) *search.Node {
	if p.tree == nil || p.game.Rules() != g.Rules() || p.game.Played() > g.Played() {
		return nil
	}
	moves, known := g.Moves(), p.game.Played()
	if !slices.Equal(moves[:known], p.game.Moves()) {
		return nil
	}
	n, grid := p.tree, playout.NewGrid(g.Rules().Size)
	for _, m := range moves[known:] {
		n = n.After(grid.Pack(m))
		if n == nil {
			break
		}
	}
	return n
}
