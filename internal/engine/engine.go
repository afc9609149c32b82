// Package engine connects the computer players of both games to the rest of the program. It plays a bot's seat at a
// table, gives hints, analyses positions and reviews whole games.
//
// An engine is given a [table.Mirror], which holds only what one seat has been told, so it cannot see hidden pieces.
// All the searches in the process share one budget of cores and memory.
//
// Start reading at the engine interface in this file, which jade.go and war.go implement. bot.go plays a seat, and
// review.go reviews a game.
package engine

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"jadewar/internal/base/crash"
	"jadewar/internal/base/i18n"
	"jadewar/internal/engine/orders"
	"jadewar/table"
	"jadewar/table/games"
)

var errNoMove = errors.New("there is no move to make")

// Limits bound the search for one move. The zero value selects the default of the bot's level.
type Limits struct {
	Time time.Duration
	// Sims, if above zero, is a fixed number of simulations that replaces the time limit. The result is then
	// reproducible.
	Sims int
}

// An engine adapts one game's computer player to the types of package table. Each method acts for the seat that the
// mirror belongs to.
type engine interface {
	// setResources sets the cores and the memory that the next search may use.
	setResources(allocation)
	// chooseLayout returns the seat's starting layout, or "" if the game has none.
	chooseLayout(*table.Mirror) (string, error)
	// chooseMove returns a move, taking account of the order from the seat's ally if there is one.
	chooseMove(context.Context, *table.Mirror, Limits, orders.Order) (string, error)
	// analyse evaluates the position. If progress is not nil, it is called with the result so far.
	analyse(ctx context.Context, m *table.Mirror, limits Limits, progress func(Analysis)) (Analysis, error)
	// evaluateMove compares v.Move, which the seat is about to play, with the best move, and stores the result in v.
	evaluateMove(ctx context.Context, m *table.Mirror, v *Verdict, limits Limits) error
	// markThresholds returns how bad a move must be to get each mark.
	markThresholds() markThresholds
	// offersPeace reports whether the seat should propose a draw.
	offersPeace(*table.Mirror) bool
	// acceptsPeace reports whether the seat should accept a draw.
	acceptsPeace(*table.Mirror) bool
	// currentActivity returns the order that best describes the seat's recent moves. It uses only public events, so
	// that the bot gives away no secrets when it says what it is doing.
	currentActivity(*table.Mirror) orders.Order
	// excuse says why the seat is not following an order, if that is so. The order was given when the game had the
	// given number of events. Like currentActivity, it uses only public events.
	excuse(m *table.Mirror, order orders.Order, since int) orders.Excuse
}

// engines holds the constructor of each game's engine, by the game's name. The level is from 1 to 8.
var engines = map[string]func(level int, seed uint64) engine{games.JadeName: newJade, games.WarName: newWar}

func newEngine(game string, level table.Display, seed uint64) engine {
	return engines[game](level.Level(), seed)
}

// withBudget runs a search of e with its share of the process's cores and memory. It may pass the search a shorter time
// limit. It returns a panic as an error, because it often runs on a goroutine that has no other recovery.
func withBudget[Result any](
	ctx context.Context, e engine, limits Limits, search func(Limits) (Result, error),
) (Result, error) {
	limits, releaseSlot := processBudget.acquireSlot(ctx, limits)
	defer releaseSlot()
	reproducible := limits.Sims > 0
	resources := processBudget.allocate(reproducible)
	defer processBudget.release(resources)
	e.setResources(resources)

	var result Result
	err := crash.Run(func() (err error) {
		result, err = search(limits)
		return err
	})
	return result, err
}

// Analyse evaluates the position for the seat that the mirror belongs to. If progress is not nil, it is called about
// ten times a second with the result so far.
func Analyse(
	ctx context.Context, m *table.Mirror, limits Limits, seed uint64, progress func(Analysis),
) (Analysis, error) {
	removeEngine := processBudget.addEngine()
	defer removeEngine()
	e := newEngine(m.Setup.Game, table.BotHard, seed)
	return withBudget(ctx, e, limits, func(limits Limits) (Analysis, error) {
		return e.analyse(ctx, m, limits, progress)
	})
}

// Move returns a bot's move for the seat that the mirror belongs to. That seat must be on turn and have a legal move.
func Move(ctx context.Context, m *table.Mirror, level table.Display, limits Limits, seed uint64) (string, error) {
	removeEngine := processBudget.addEngine()
	defer removeEngine()
	e := newEngine(m.Setup.Game, level, seed)
	return withBudget(ctx, e, limits, func(limits Limits) (string, error) {
		return e.chooseMove(ctx, m, limits, orders.None)
	})
}

// DefaultHint returns the hint that is shown to a player during a game. It uses the hard level, its default limits and
// a random seed.
func DefaultHint(ctx context.Context, m *table.Mirror) (move, outlook string, err error) {
	return Hint(ctx, m, table.BotHard, Limits{}, rand.Uint64())
}

// Hint suggests a move for the seat that the mirror belongs to. At the hard level it also returns the move's
// outlook, which is an untranslated phrase such as "is proved to win". The outlook is "" if the game is still open.
func Hint(
	ctx context.Context, m *table.Mirror, level table.Display, limits Limits, seed uint64,
) (move, outlook string, err error) {
	if level != table.BotHard {
		move, err = Move(ctx, m, level, limits, seed)
		return move, "", err
	}
	a, err := Analyse(ctx, m, limits, seed, nil)
	if err != nil {
		return "", "", err
	}
	if len(a.Moves) == 0 {
		return "", "", errNoMove
	}
	best := a.Moves[0]
	const hopelessChance = 0.03
	if a.Proved == "" && a.Chance < hopelessChance {
		return best.Move, i18n.N("is the best try in a game that is all but lost"), nil
	}
	return best.Move, best.Reason, nil
}
