// Package engine plays and judges any game, for bots, hints and analysis. It knows only
// what one seat is told, and all its thinking shares one budget of cores and memory.
package engine

import (
	"cmp"
	"context"
	"math/rand/v2"
	"time"

	"jadewar/internal/base/crash"
	"jadewar/internal/engine/orders"
	"jadewar/table"
	"jadewar/table/games"
)

// Limits bound the thinking on one move. The zero value is the level's own.
type Limits struct {
	Time time.Duration
	Sims int
}

// An engine is one game's bot, in the table's terms.
type engine interface {
	allow(share)
	deploy(*table.Mirror) (string, error)
	move(context.Context, *table.Mirror, Limits, orders.Order) (string, error)
	analyse(ctx context.Context, m *table.Mirror, limits Limits, progress func(Analysis)) (Analysis, error)
	// weigh fills in what the engine makes of a move that the mirror's seat is about to make.
	weigh(ctx context.Context, m *table.Mirror, v *Verdict, limits Limits) error
	// marks returns the least losses of chance that earn each mark, from the mildest.
	marks() [3]float64
	// wantsPeace answers an offer of PEACE, or with offering says whether to make one.
	wantsPeace(m *table.Mirror, offering bool) bool
	// doing returns what anyone can see that the seat has been doing.
	doing(*table.Mirror) orders.Order
}

// engines lists each game's engine, by the game's name. The levels are 0 to 2, from easy.
var engines = map[string]func(level int, seed uint64) engine{games.JadeName: newJade, games.WarName: newWar}

func newEngine(game string, display table.Display, seed uint64) engine {
	return engines[game](map[table.Display]int{table.BotEasy: 0, table.BotNormal: 1, table.BotHard: 2}[display], seed)
}

// think runs job within the budget. It may be on a goroutine of its own, so it turns a panic into an error.
func think[Result any](ctx context.Context, e engine, limits Limits, job func(Limits) (Result, error)) (result Result, err error) {
	limits, done := process.queue(ctx, limits)
	defer done()
	lent := process.lend(limits.Sims > 0)
	defer process.repay(lent)
	e.allow(lent)
	bug := crash.Catch(func() { result, err = job(limits) })
	return result, cmp.Or(bug, err)
}

// Analyse judges the position for the seat that a mirror belongs to. If progress is not
// nil, it is called about ten times a second with what has been found so far.
func Analyse(ctx context.Context, m *table.Mirror, limits Limits, seed uint64, progress func(Analysis)) (Analysis, error) {
	defer process.join()()
	e := newEngine(m.Setup.Game, table.BotHard, seed)
	return think(ctx, e, limits, func(limits Limits) (Analysis, error) { return e.analyse(ctx, m, limits, progress) })
}

// Move returns a bot's move for the seat that a mirror belongs to, which must be on turn and able to move.
func Move(ctx context.Context, m *table.Mirror, level table.Display, limits Limits, seed uint64) (string, error) {
	defer process.join()()
	e := newEngine(m.Setup.Game, level, seed)
	return think(ctx, e, limits, func(limits Limits) (string, error) { return e.move(ctx, m, limits, orders.None) })
}

// Advise is the Hint that a player at a board is given.
func Advise(ctx context.Context, m *table.Mirror) (move, reason string, err error) {
	return Hint(ctx, m, table.BotHard, Limits{}, rand.Uint64())
}

// Hint is Move, and at the hard level it gives its reason.
func Hint(ctx context.Context, m *table.Mirror, level table.Display, limits Limits, seed uint64) (move, reason string, err error) {
	if level != table.BotHard {
		move, err = Move(ctx, m, level, limits, seed)
		return move, "", err
	}
	a, err := Analyse(ctx, m, limits, seed, nil)
	if err != nil || len(a.Moves) == 0 {
		return "", "", cmp.Or(err, errNoMove)
	}
	return a.Moves[0].Move, a.advice(), nil
}
