// Package bot is the computer player for Jade. It chooses moves and analyses positions, for either role and on any
// size of board.
//
// It uses Monte Carlo tree search. At each leaf it runs 256 random playouts at once, and a small neural network turns
// their statistics into a value and a policy. Wins within two moves, and endings, are proved exactly.
//
// Start reading at [Player.Move] and [Player.Analyse]. docs/jade-bot.md describes the method and its strength.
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

// Limits bound the search for one move. The zero value is the level's default, which for Hard is one second.
type Limits struct {
	// Time is the longest that the search may run. Easy and Normal need very little of it.
	Time time.Duration
	// Sims, if above zero, is a fixed number of simulations that replaces the time limit. The search then runs on one
	// core, and the same seed and position give the same move on any machine.
	Sims int
}

// A Player chooses moves for either role. It is not safe for concurrent use.
type Player struct {
	level  Level
	seed   uint64
	budget budget
	tree   *search.Node // the root of the last search, or nil
	game   *jade.Game   // the position at the root of tree
}

// New returns a player whose random choices all come from seed.
func New(level Level, seed uint64) *Player { return &Player{level: level, seed: seed} }

// SetBudget limits the threads and the bytes of memory that p uses from now on. Zero selects the default, which is
// every core and 128 MB. More memory than that is never used. With less memory the search tree stops growing sooner
// and fewer endings are proved, so [Limits.Sims] may give different results.
//
// SetBudget must not be called during a search.
func (p *Player) SetBudget(cores int, memory int64) {
	previous := p.budget
	p.budget = budget{cores: cores, memory: memory}
	if p.budget.treeBytes() < previous.treeBytes() {
		p.discardTree()
	}
}

// Move returns a move for the role on turn, and does not change g. It returns [jade.ErrOver] if the game is over, and
// the context's error as soon as ctx is cancelled.
func (p *Player) Move(ctx context.Context, g *jade.Game, limits Limits) (jade.Move, error) {
	bounds := newSearchLimits(limits, p.level)
	if err := ctx.Err(); err != nil {
		return jade.Move{}, err
	}
	if _, over := g.Winner(); over {
		return jade.Move{}, jade.ErrOver
	}
	if wins := WinningMoves(g, 1); len(wins) > 0 {
		return wins[0], nil
	}
	rng := p.newRand(g)
	candidates := p.level.candidateMoves(g, rng)
	if len(candidates) == 1 {
		return candidates[0], nil
	}
	s := p.newSearch(g, candidates, bounds, rng)
	if p.level == Hard {
		prover := newProver(bounds, p.budget, func() bool { return ctx.Err() != nil })
		if m, proof := prover.prove(g, s.Root.Mean()); proof == Win {
			return m, nil
		}
	} else {
		// Only Hard keeps its tree. Easy's root lacks most of the legal moves, so a later analysis must not reuse it.
		p.discardTree()
	}
	s.Run(ctx, bounds.maxSims, bounds.deadline())
	if err := ctx.Err(); err != nil {
		return jade.Move{}, err
	}
	return s.Unpack(s.Root.RankedEdges()[0].Move), nil
}

// newRand returns random numbers that depend only on the seed and the move number, and not on earlier calls.
func (p *Player) newRand(g *jade.Game) *rand.Rand {
	return rand.New(rand.NewPCG(p.seed, uint64(g.Played())))
}

// newSearch prepares a search, and remembers its tree for the next move. A search that is limited only by time reuses
// the previous tree and runs on several threads. Any other search does neither, so that it is reproducible.
func (p *Player) newSearch(g *jade.Game, candidates []jade.Move, limits searchLimits, rng *rand.Rand) *search.Search {
	config := search.Config{Network: network.Trained(), Threads: 1, MaxBytes: p.budget.treeBytes()}
	var root *search.Node
	if limits.maxSims == unlimitedSims {
		config.Threads = p.budget.threads()
		root = p.reusableSubtree(g)
	}
	s := search.New(g, candidates, root, config, rng)
	p.tree, p.game = s.Root, g.Clone()
	return s
}

func (p *Player) discardTree() { p.tree, p.game = nil, nil }

// reusableSubtree returns the node of the previous search tree that stands for g, or nil if there is none.
func (p *Player) reusableSubtree(g *jade.Game) *search.Node {
	if p.tree == nil || p.game.Rules() != g.Rules() || p.game.Played() > g.Played() {
		return nil
	}
	moves := g.Moves()
	movesAtRoot := p.game.Played()
	if !slices.Equal(moves[:movesAtRoot], p.game.Moves()) {
		return nil
	}
	grid := playout.NewGrid(g.Rules().Size)
	node := p.tree
	for _, m := range moves[movesAtRoot:] {
		node = node.Child(grid.Pack(m))
		if node == nil {
			return nil
		}
	}
	return node
}
