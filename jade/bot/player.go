// Package bot is the computer player for Jade. It chooses moves and analyses positions, for either role and on any
// size of board.
//
// It uses Monte Carlo graph search. At each leaf it runs 256 random playouts at once, and a small neural network turns
// their statistics into a value and a policy. Wins within two moves, and endings, are proved exactly.
//
// Start reading at [Player.Move] and [Player.Analyse]. docs/reference/jade-bot.md describes the method and its
// strength.
package bot

import (
	"context"
	"math/rand/v2"
	"time"

	"jadewar/jade"
	"jadewar/jade/bot/internal/network"
	"jadewar/jade/bot/internal/search"
)

// Limits bound the search for one move. The zero value is the level's default, which for Hard is one second.
type Limits struct {
	// Time is how long Hard, or an analysis, may search. The lower levels ignore it and do a small, fixed amount of
	// work, so that they play equally well on any machine.
	Time time.Duration
	// Sims, if above zero, is a fixed number of simulations that replaces the time limit. The search then runs on one
	// core, and the same seed and position give the same move on any machine.
	Sims int
}

// A Player chooses moves for either role. It is not safe for concurrent use.
type Player struct {
	level      Level
	seed       uint64
	budget     budget
	lastSearch *search.Search // nil if there is none
}

// New returns a player whose random choices all come from seed.
func New(level Level, seed uint64) *Player { return &Player{level: level.orHard(), seed: seed} }

// SetBudget limits the threads and the bytes of memory that p uses from now on. Zero selects the default, which is
// every core and 128 MB. More memory than that is never used. With less memory the search graph is pruned sooner
// and fewer endings are proved, so [Limits.Sims] may give different results.
//
// SetBudget must not be called during a search.
func (p *Player) SetBudget(cores int, memory int64) {
	previous := p.budget
	p.budget = budget{cores: cores, memory: memory}
	if p.budget.graphBytes() < previous.graphBytes() {
		p.lastSearch = nil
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
	s := p.newSearch(g, candidates, p.level, bounds, rng)
	if p.level == Hard {
		// Larger endings are left to the search, which runs the solver only where it is likely to succeed.
		prover := newProver(bounds, p.budget, func() bool { return ctx.Err() != nil })
		prover.maxCells = alwaysSolveCells
		if m, proof := prover.prove(g, s.Root.Mean()); proof == Win {
			return m, nil
		}
	}
	s.Run(ctx, search.BestMove, bounds.maxSims, bounds.deadline())
	if err := ctx.Err(); err != nil {
		return jade.Move{}, err
	}
	return s.Unpack(s.Root.RankedEdges()[0].Move), nil
}

// newRand returns random numbers that depend only on the seed and the move number, and not on earlier calls.
func (p *Player) newRand(g *jade.Game) *rand.Rand {
	return rand.New(rand.NewPCG(p.seed, uint64(g.Played())))
}

// newSearch prepares a search, and remembers it for the next move. A search that is limited only by time reuses the
// previous one and runs on several threads. Any other search does neither, so that it is reproducible.
func (p *Player) newSearch(
	g *jade.Game, candidates []jade.Move, level Level, limits searchLimits, rng *rand.Rand,
) *search.Search {
	config := search.Config{Network: network.Trained(), Threads: 1, MaxBytes: p.budget.graphBytes()}
	if level == Hard {
		config.SolverBytes = p.budget.solverBytes() / 4 // The prover has the rest.
	}
	if limits.isTimed() {
		config.SolverDeadline = limits.deadline()
	}
	isReproducible := limits.maxSims != unlimitedSims
	if !isReproducible {
		config.Threads = p.budget.threads()
	}
	s := search.New(g, candidates, config, rng)
	if !isReproducible && p.lastSearch != nil {
		s.Reuse(p.lastSearch)
	}
	p.lastSearch = s
	return s
}
