package engine

import (
	"context"
	"fmt"
	"slices"

	"jadewar/internal/engine/orders"
	"jadewar/jade"
	jadebot "jadewar/jade/bot"
	"jadewar/table"
	"jadewar/table/games"
)

// A jadeEngine is the engine for Jade.
type jadeEngine struct {
	player *jadebot.Player
	// cache halves the work of a review. Evaluating a move needs the positions before and after it, and the position
	// after one move is the position before the next.
	cache map[jadeCacheKey]jadebot.Analysis
}

type jadeCacheKey struct {
	moves  string
	limits Limits
}

func newJade(level int, seed uint64) engine {
	return jadeEngine{player: jadebot.New(jadebot.Numbered(level), seed), cache: map[jadeCacheKey]jadebot.Analysis{}}
}

// Jade has no layouts, no draws and no allies.

func (jadeEngine) chooseLayout(*table.Mirror) (string, error) { return "", nil }
func (jadeEngine) offersPeace(*table.Mirror) bool             { return false }
func (jadeEngine) acceptsPeace(*table.Mirror) bool            { return false }
func (jadeEngine) currentActivity(*table.Mirror) orders.Order { return orders.None }

func (jadeEngine) excuse(*table.Mirror, orders.Order, int) orders.Excuse { return orders.NoExcuse }

func (e jadeEngine) setResources(a allocation) { e.player.SetBudget(a.cores, a.memory) }

func (e jadeEngine) chooseMove(ctx context.Context, m *table.Mirror, limits Limits, _ orders.Order) (string, error) {
	game, err := games.JadeOf(&m.State)
	if err != nil {
		return "", err
	}
	move, err := e.player.Move(ctx, game, jadebot.Limits(limits))
	return move.String(), err
}

func (e jadeEngine) analyse(
	ctx context.Context, m *table.Mirror, limits Limits, progress func(Analysis),
) (Analysis, error) {
	game, err := games.JadeOf(&m.State)
	// A game can end by resignation or on time, which the board does not show. The analysis of a finished game
	// therefore comes from its result.
	if err != nil || m.Over() {
		return analysisFromResult(m), err
	}
	convert := func(a jadebot.Analysis) Analysis { return convertJadeAnalysis(a, m.Seat, game.Turn()) }
	a, err := e.player.Analyse(ctx, game, jadebot.Limits(limits), adaptProgress(progress, convert))
	return convert(a), err
}

// analysisFromResult returns the analysis of a game from its result alone. The chance is even if nobody has won.
func analysisFromResult(m *table.Mirror) Analysis {
	a := Analysis{Seat: m.Seat, Moves: []Choice{}}
	switch {
	case !m.Over() || len(m.View.Winners) == 0:
		a.Chance = evenChance
	case slices.Contains(m.View.Winners, m.Seat):
		a.Chance, a.Proved = 1, Win
	default:
		a.Chance, a.Proved = 0, Loss
	}
	return a
}

// convertJadeAnalysis converts an analysis for the role on turn to an analysis for the given seat.
func convertJadeAnalysis(from jadebot.Analysis, seat int, turn jade.Role) Analysis {
	a := Analysis{
		Seat: seat, Chance: RoundChance(from.Chance), Proved: proofs[from.Proof], Sims: from.Sims, Moves: []Choice{},
	}
	if seat != int(turn) {
		a.Chance, a.Proved = RoundChance(1-from.Chance), a.Proved.opposite()
		return a
	}
	for _, c := range from.Moves {
		a.Moves = append(a.Moves, Choice{
			Move:   c.Move.String(),
			Chance: RoundChance(c.Chance),
			Proved: proofs[c.Proof],
			Line:   formatMoves(c.Line),
			Reason: Outlook(a.Proved, proofs[c.Proof]),
		})
	}
	return a
}

func (jadeEngine) markThresholds() markThresholds {
	return markThresholds{doubtful: 0.12, mistake: 0.2, blunder: 0.3}
}

func (e jadeEngine) cachedAnalysis(ctx context.Context, game *jade.Game, limits Limits) (jadebot.Analysis, error) {
	key := jadeCacheKey{moves: fmt.Sprint(game.Moves()), limits: limits}
	if a, ok := e.cache[key]; ok {
		return a, nil
	}
	a, err := e.player.Analyse(ctx, game, jadebot.Limits(limits), nil)
	if err != nil {
		return jadebot.Analysis{}, err
	}
	e.cache[key] = a
	return a, nil
}

func (e jadeEngine) evaluateMove(ctx context.Context, m *table.Mirror, v *Verdict, limits Limits) error {
	game, err := games.JadeOf(&m.State)
	if err != nil {
		return err
	}
	played, err := jade.ParseMove(v.Move)
	if err != nil {
		return err
	}
	before, err := e.cachedAnalysis(ctx, game, limits)
	if err != nil {
		return err
	}
	if err := game.Play(played); err != nil {
		return err
	}
	after, err := e.cachedAnalysis(ctx, game, limits) // This is from the opponent's point of view.
	if err != nil {
		return err
	}
	best := before.Moves[0]
	v.Chance, v.Proved = RoundChance(before.Chance), proofs[before.Proof]
	v.ChanceAfter, v.ProvedAfter = RoundChance(1-after.Chance), proofs[after.Proof].opposite()
	v.Best = best.Move.String()
	v.Line = formatMoves(best.Line)
	if len(after.Moves) > 0 {
		v.Refutation = formatMoves(slices.Concat([]jade.Move{after.Moves[0].Move}, after.Moves[0].Line))
	}

	// There may have been time to prove only one of the two positions. Every move from a lost position loses, and a
	// position with a winning move is won.
	playedWins := slices.ContainsFunc(before.Moves, func(c jadebot.Choice) bool {
		return c.Move == played && c.Proof == jadebot.Win
	})
	switch {
	case v.Proved == Loss:
		v.ChanceAfter, v.ProvedAfter = 0, Loss
	case v.ProvedAfter == Win || playedWins:
		v.Chance, v.Proved = 1, Win
		v.ChanceAfter, v.ProvedAfter = 1, Win
		if best.Proof != jadebot.Win {
			// The move that was played is proved to win, and the one that the search preferred is not.
			v.Best = v.Move
			v.Line = nil
		}
	}
	return nil
}
