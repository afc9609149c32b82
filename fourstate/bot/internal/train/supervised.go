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
	"jadewar/internal/base/parallel"
)

// This file has the two stages that learn from real games.

const (
	beliefRounds      = 40
	humanPolicyRounds = 60
	// supervisedLearningRate is the rate at the start of each stage. It falls linearly to zero.
	supervisedLearningRate = 3e-3
)

// A realMove is a move of a real game, with the position in which it was played.
type realMove struct {
	evaluator *model.Evaluator
	war       *model.Determinization
	move      fourstate.Move
}

// An exampleMaker returns the examples, if any, that are to be learned from a move.
type exampleMaker func(realMove, *rand.Rand) []learn.Example

// collectExamples replays up to maxGames real games, chosen at random, and returns the examples made from their moves.
func (r *run) collectExamples(maxGames int, rng *rand.Rand, makeExamples exampleMaker) []learn.Example {
	order := rng.Perm(len(r.realGames))
	seed := rng.Uint64()
	examples := make([][]learn.Example, min(maxGames, len(order)))
	parallel.For(len(examples), func(_, i int) {
		game := &r.realGames[order[i]]
		gameRNG := rand.New(rand.NewPCG(seed, uint64(i)))
		evaluator := &model.Evaluator{Nets: r.nets}
		war, _ := evaluator.StartWar(game.Rules, game.Layouts) // corpus.Read has checked the rules and layouts.
		beforeMove := func(move fourstate.Move) {
			made := makeExamples(realMove{evaluator: evaluator, war: war, move: move}, gameRNG)
			examples[i] = append(examples[i], made...)
		}
		game.Replay(&war.War, beforeMove, war.Observe)
	})
	return slices.Concat(examples...)
}

// applyDropout sets input features to zero at random, because there are so few real games that a net would otherwise
// memorise them. The rate falls to zero over the last third of the stage, since nothing is dropped in play.
func applyDropout(examples []learn.Example, rate, progress float64, rng *rand.Rand) {
	rate *= min(3*(1-progress), 1)
	for _, example := range examples {
		for i := range example.Input.Features {
			if rng.Float64() < rate {
				example.Input.Features[i].Amount = 0
			}
		}
	}
}

// trainBelief runs one round of training the belief net to predict the true kinds of hidden pieces.
func (r *run) trainBelief(progress float64, rng *rand.Rand) (string, error) {
	const (
		movesPerExample = 40
		dropout         = 0.15
	)
	examples := r.collectExamples(len(r.realGames), rng, func(m realMove, rng *rand.Rand) []learn.Example {
		viewer := m.war.War.Turn()
		owner := fourstate.Seat(rng.IntN(4))
		if rng.IntN(movesPerExample) > 0 || owner == viewer || !m.war.HasArmy(owner) {
			return nil
		}
		return beliefExamples(m.war, m.war.Belief(viewer), owner)
	})
	applyDropout(examples, dropout, progress, rng)
	config := learn.OptimizerConfig{
		BatchSize: 64, LearningRate: lerp(supervisedLearningRate, 0, progress), WeightDecay: 0.5,
	}
	return fmt.Sprintf("log loss %.3f", r.trainer.Fit(r.belief, examples, config, rng)), nil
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

// trainHumanPolicy runs one round of training the human policy to predict real players' moves (behavioural cloning). It
// also copies the result to the expert policy, which starts self-play from there.
func (r *run) trainHumanPolicy(progress float64, rng *rand.Rand) (string, error) {
	const (
		maxGames        = 400
		movesPerExample = 2
		dropout         = 0.1
	)
	examples := r.collectExamples(maxGames, rng, func(m realMove, rng *rand.Rand) []learn.Example {
		if rng.IntN(movesPerExample) > 0 {
			return nil
		}
		moves := m.evaluator.PrepareMoves(&m.war.Board, m.war.Belief(m.war.War.Turn()))
		logits := m.evaluator.Policy(r.nets.HumanPolicy)
		d := newDecision(m.evaluator.Input(), logits, slices.Index(moves, m.move), rng)
		return []learn.Example{imitationExample(d)}
	})
	applyDropout(examples, dropout, progress, rng)
	config := learn.OptimizerConfig{
		BatchSize: 256, LearningRate: lerp(supervisedLearningRate, 0, progress), WeightDecay: 0.3,
	}
	loss := r.trainer.Fit(r.humanPolicy, examples, config, rng)
	r.expertPolicy = r.humanPolicy.CloneWeights()
	return fmt.Sprintf("log loss %.3f", loss), nil
}

// imitationExample returns an example whose loss is the cross-entropy of the move that was played.
func imitationExample(d decision) learn.Example {
	return learn.Example{Input: d.input, Loss: func(outputs, grads []learn.Output) float64 {
		probs := d.probs(outputs)
		for i, p := range probs {
			grads[i][0] = p
		}
		grads[0][0]-- // Sample 0 is the move that was played.
		return -math.Log(float64(probs[0]) + logEpsilon)
	}}
}
