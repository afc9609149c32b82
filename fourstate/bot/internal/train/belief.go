package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"jadewar/fourstate"
	"jadewar/fourstate/bot/internal/learn"
	"jadewar/fourstate/bot/internal/model"
	"jadewar/fourstate/bot/internal/nn"
	"jadewar/internal/arena/wargame"
	"jadewar/internal/base/parallel"
)

// This file has the stage that trains the belief net to predict the true kinds of hidden pieces.

const (
	beliefRounds  = 40
	beliefDropout = 0.15
	// The number of moves for each example, in real games and in self-play.
	realMovesPerExample     = 40
	selfPlayMovesPerExample = 6
	beliefSelfPlayGames     = 256 // in each round
)

// trainBelief runs one round on the real games. After a warm start it adds about as many examples from self-play, so
// that the bot learns to read the moves of programs as well as those of people.
func (r *run) trainBelief(progress float64, rng *rand.Rand) (string, error) {
	examples := r.collectExamples(len(r.realGames), rng, func(m realMove, rng *rand.Rand) []learn.Example {
		return sampleBeliefExamples(m.war, realMovesPerExample, rng)
	})
	applyDropout(examples, beliefDropout, progress, rng)
	config := learn.OptimizerConfig{BatchSize: 64, LearningRate: supervisedLearningRate, WeightDecay: 0.5}
	if r.isWarmStart {
		// The net starts out trained, and self-play supplies new examples in every round, so it needs less of both.
		config.LearningRate = 2e-3
		config.WeightDecay = 0.25
		seed := rng.Uint64()
		games := make([][]learn.Example, beliefSelfPlayGames)
		parallel.For(len(games), func(_, i int) {
			games[i] = r.playBeliefGame(rand.New(rand.NewPCG(seed, uint64(i))))
		})
		examples = append(examples, slices.Concat(games...)...)
	}
	config.LearningRate *= 1 - progress
	return fmt.Sprintf("log loss %.3f", r.trainer.Fit(r.Belief, examples, config, rng)), nil
}

// playBeliefGame plays the expert policy against itself, and returns examples from the game. The armies have real
// players' layouts, so that the net's knowledge of how people deploy is not diluted.
func (r *run) playBeliefGame(rng *rand.Rand) (examples []learn.Example) {
	const temperature = 0.5
	rules := fourstate.Rules{Modern: rng.IntN(2) == 0}
	var layouts [4]fourstate.Layout
	for seat := range layouts {
		layouts[seat] = r.randomRealLayout(rng)
	}
	e := &model.Evaluator{Nets: r.nets}
	d, _ := e.StartWar(rules, layouts) // Both rule sets allow the layouts of real games.
	d.SkipStuckSeats()
	for count := 0; count < wargame.MaxMoves && !d.War.Over() && d.War.Quiet() < model.TrainingQuietLimit; count++ {
		examples = append(examples, sampleBeliefExamples(d, selfPlayMovesPerExample, rng)...)
		moves := e.PrepareMoves(&d.Board, d.Belief(d.War.Turn()))
		d.Play(moves[model.SampleMove(moves, e.Policy(e.Nets.ExpertPolicy), temperature, rng.Uint64())])
	}
	return examples
}

// sampleBeliefExamples returns, about once in the given number of calls, the example of one army as the seat on turn
// sees it.
func sampleBeliefExamples(war *model.Determinization, interval int, rng *rand.Rand) []learn.Example {
	viewer := war.War.Turn()
	owner := fourstate.Seat(rng.IntN(4))
	if rng.IntN(interval) > 0 || owner == viewer || !war.HasArmy(owner) {
		return nil
	}
	return beliefExamples(war, war.Belief(viewer), owner)
}

// beliefExamples returns one example with all the unidentified pieces of an army, or none if there are no such pieces.
func beliefExamples(war *model.Determinization, belief *model.Belief, owner fourstate.Seat) []learn.Example {
	var in nn.Input
	var target beliefTarget
	in.Reset()
	for slot := range model.Slots {
		if id := owner.Home(slot); len(belief.Possible(id).List()) > 1 {
			belief.EncodePiece(&in, &war.Board, id)
			target.possible = append(target.possible, belief.Possible(id))
			target.trueKinds = append(target.trueKinds, war.Kind(id))
			target.counts[war.Kind(id)]++
		}
	}
	if len(target.trueKinds) == 0 {
		return nil
	}
	return []learn.Example{{Input: in, Loss: target.loss}}
}

// A beliefTarget is the truth about the unidentified pieces of an army.
type beliefTarget struct {
	possible  []fourstate.Kinds
	trueKinds []fourstate.Kind
	counts    fourstate.Army
}

// loss is the mean cross-entropy after balancing. Balancing finds the scales that minimise this loss, so the gradient
// is that of a plain softmax: the probabilities, minus one for the true kind.
func (t *beliefTarget) loss(outputs, grads []learn.Output) (loss float64) {
	const (
		impossibleLogit = -1e9
		epsilon         = 1e-6
	)
	probs := grads // The probabilities are computed in place, and then turned into the gradient.
	for i := range outputs {
		for k := range fourstate.Hidden {
			probs[i][k] = outputs[i][k]
			if !t.possible[i].Has(k) {
				probs[i][k] = impossibleLogit
			}
		}
		learn.Softmax(probs[i][:fourstate.Hidden])
	}
	balance(probs, t.counts)
	for i, k := range t.trueKinds {
		loss -= math.Log(float64(probs[i][k])+epsilon) / float64(len(t.trueKinds))
		grads[i][k]--
	}
	return loss
}

// balance scales the pieces' probabilities until the expected number of each kind matches counts. It is the
// Sinkhorn-Knopp algorithm, which a model.Belief also uses, in floating point.
func balance(probs []learn.Output, counts fourstate.Army) {
	const (
		rounds  = 16
		epsilon = 1e-12
	)
	for range rounds {
		var scales [fourstate.Hidden]float32
		for k, count := range counts {
			var expected float32
			for i := range probs {
				expected += probs[i][k]
			}
			scales[k] = float32(count) / (expected + epsilon)
		}
		for i := range probs {
			var sum float32
			for k, scale := range scales {
				probs[i][k] *= scale
				sum += probs[i][k]
			}
			for k := range scales {
				probs[i][k] /= sum + epsilon
			}
		}
	}
}
