// Package bot is the computer player for Jade.
//
// It searches a tree of moves, judges each leaf by 64 random playouts made at
// once, and tries first the cells that decided those playouts. Wins in one and
// endings are worked out exactly.
package bot

import (
	"cmp"
	"context"
	"math/rand/v2"
	"runtime"
	"slices"
	"time"

	"jadewar/jade"
)

const (
	defaultTime = time.Second
	endingCells = 13 // Hard solves positions with no more empty cells than this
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
	level Level
	seed  uint64
	tree  *node
	game  *jade.Game // the position at the root of tree
}

// New returns a player whose random choices all come from seed.
func New(level Level, seed uint64) *Player { return &Player{level: level, seed: seed} }

// Move returns a move for the role on turn, and does not change g. It returns
// [jade.ErrOver] if the game is over, and ctx's error as soon as that is cancelled.
func (p *Player) Move(ctx context.Context, g *jade.Game, limits Limits) (jade.Move, error) {
	start := time.Now()
	if err := ctx.Err(); err != nil {
		return jade.Move{}, err
	}
	if _, over := g.Winner(); over {
		return jade.Move{}, jade.ErrOver
	}
	if m, ok := p.certainWin(g); ok {
		return m, nil
	}
	rng := rand.New(rand.NewPCG(p.seed, uint64(g.Played())))
	choices := p.level.choices(g, rng)
	if len(choices) == 1 {
		return choices[0], nil
	}

	sims, workers := limits.Sims, 1
	var deadline time.Time
	var root *node
	if sims <= 0 {
		sims, deadline = p.level.sims(), start.Add(cmp.Or(limits.Time, defaultTime))
	}
	if sims == 0 {
		root, workers = p.recall(g), runtime.GOMAXPROCS(0)
	}
	s, seed := newSearch(g, choices, root), rng.Uint64()
	p.tree, p.game = s.root, g.Clone()
	together(ctx, workers, func(ctx context.Context, worker int) {
		s.work(ctx, rand.NewPCG(seed, uint64(worker)), sims, deadline)
	})
	if err := ctx.Err(); err != nil {
		return jade.Move{}, err
	}
	return s.board.unpack(s.root.favourite()), nil
}

// certainWin returns a win that the level finds without a search.
func (p *Player) certainWin(g *jade.Game) (jade.Move, bool) {
	if wins := WinningMoves(g, 1); len(wins) > 0 {
		return wins[0], true
	}
	if size := g.Rules().Size; p.level == Hard && size.Rows*size.Cols-g.Played() <= endingCells {
		return solve(g)
	}
	return jade.Move{}, false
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
	n, grid := p.tree, newGrid(g.Rules().Size)
	for _, m := range moves[known:] {
		n = n.after(grid.pack(m))
		if n == nil {
			break
		}
	}
	return n
}
