package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"jadewar/fourstate"
	"jadewar/fourstate/bot/internal/learn"
	"jadewar/fourstate/bot/internal/model"
	"jadewar/internal/base/parallel"
)

// This file has what the stages that learn from real games share, and the stage that trains the human policy.

const (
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
	loss := r.trainer.Fit(r.HumanPolicy, examples, config, rng)
	r.ExpertPolicy = r.HumanPolicy.CloneWeights()
	r.AverageExpert = r.HumanPolicy.CloneWeights()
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
