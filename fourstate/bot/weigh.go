package bot

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"jadewar/fourstate"
	"jadewar/fourstate/bot/internal/model"
)

var errIllegalMove = errors.New("the viewer cannot make that move")

// Weigh evaluates a situation at full strength, and makes sure that the result's Moves include played, so that it can
// be compared with the best move. The viewer must be on turn, and played must be legal.
//
// The best of many noisy estimates is usually too high, which makes every other move look bad. Weigh therefore spends
// only half of its limits on finding the best move. It spends the other half on comparing that move with played, in
// new determinizations that the two share. If played does at least as well there, it comes first in the result.
func (p *Player) Weigh(ctx context.Context, s Situation, played fourstate.Move, limits Limits) (Analysis, error) {
	half := Limits{Time: cmp.Or(limits.Time, defaultTime) / 2, Sims: (limits.Sims + 1) / 2}
	search := p.newAnalysis(s, half)
	i := slices.IndexFunc(search.candidates, func(c *candidate) bool { return c.move == played })
	if i < 0 {
		return Analysis{}, errIllegalMove
	}
	search.required = search.candidates[i]
	if err := search.run(ctx, nil); err != nil {
		return Analysis{}, err
	}
	a := search.analysis(s.View)
	best := a.Moves[0]
	if best.Move == played || best.Proof == Win {
		return a, nil
	}
	comparison := search.newComparison(best.Move, played, half)
	if err := comparison.run(ctx, nil); err != nil {
		return Analysis{}, err
	}
	a.Sims += comparison.playouts
	a.setCost(played, comparison.costOfRequiredMove())
	return a, nil
}

// newComparison returns a search of only two moves, with other random numbers and with no prior about which is better.
func (s *search) newComparison(baseline, other fourstate.Move, limits Limits) *search {
	required := &candidate{move: other}
	return &search{
		position:     s.position,
		evaluator:    s.evaluator,
		seat:         s.seat,
		seed:         model.Hash(s.seed),
		threads:      s.threads,
		budget:       newBudget(limits),
		isAnalysis:   true,
		isComparison: true,
		required:     required,
		candidates:   []*candidate{{move: baseline}, required},
	}
}

// costOfRequiredMove returns how much lower the chance of winning is with the required move than with the baseline. It
// leaves out one standard error of the difference, because that much can be noise.
func (s *search) costOfRequiredMove() float64 {
	score := s.baselineScore()
	s.required.updateEstimate(valueScale(score))
	return calibratedChance(score) - calibratedChance(score+s.required.advantage+s.required.stdErr)
}

// setCost sets how much worse a move is than the best, and keeps the moves in order.
func (a *Analysis) setCost(move fourstate.Move, cost float64) {
	i := slices.IndexFunc(a.Moves, func(c Choice) bool { return c.Move == move })
	choice := a.Moves[i]
	choice.Chance = max(a.Chance-max(cost, 0), calibratedChance(0))
	a.Moves = slices.Delete(a.Moves, i, i+1)
	place := 0
	for place < len(a.Moves) && a.Moves[place].Chance > choice.Chance {
		place++
	}
	a.Moves = slices.Insert(a.Moves, place, choice)
}
