package main

import (
	"fmt"
	"math"
	"math/rand/v2"

	"jadewar/fourstate"
	"jadewar/fourstate/bot/internal/learn"
	"jadewar/fourstate/bot/internal/model"
	"jadewar/fourstate/bot/internal/nn"
)

// This file trains the belief net to predict the true kinds of hidden pieces. It has a stage of its own on the real
// games, and it goes on learning during self-play. If it did not, the expert would learn to deploy and to move in the
// ways that this one net misreads, and those tricks would work against no other opponent.

const (
	beliefRounds      = 40
	beliefDropout     = 0.15
	beliefBatchSize   = 64
	beliefWeightDecay = 0.45
	// The number of moves for each example, in real games and in self-play.
	realMovesPerExample     = 40
	selfPlayMovesPerExample = 36
	// With this many real games in each round of self-play, they supply about three quarters of the examples. With
	// fewer, the net gets worse at reading people.
	realGamesPerRound = 600
)

// trainBelief runs one round on the real games alone.
func (r *run) trainBelief(progress float64, rng *rand.Rand) (string, error) {
	examples := r.realBeliefExamples(len(r.realGames), progress, rng)
	return fmt.Sprintf("log loss %.3f", r.fitBelief(examples, lerp(supervisedLearningRate, 0, progress), rng)), nil
}

// realBeliefExamples returns examples from up to maxGames real games, with dropout.
func (r *run) realBeliefExamples(maxGames int, progress float64, rng *rand.Rand) []learn.Example {
	examples := r.collectExamples(maxGames, rng, func(m realMove, rng *rand.Rand) []learn.Example {
		return sampleBeliefExamples(m.war, realMovesPerExample, rng)
	})
	applyDropout(examples, beliefDropout, progress, rng)
	return examples
}

// fitBelief trains the belief net for one epoch, and returns the mean loss.
func (r *run) fitBelief(examples []learn.Example, learningRate float64, rng *rand.Rand) float64 {
	config := learn.OptimizerConfig{
		BatchSize: beliefBatchSize, LearningRate: learningRate, WeightDecay: beliefWeightDecay,
	}
	return r.trainer.Fit(r.Belief, examples, config, rng)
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
