package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"jadewar/fourstate/bot/internal/learn"
	"jadewar/internal/base/parallel"
)

// This file has the self-play stage, which is an actor-critic method. The value net learns TD(λ) returns from a replay
// buffer (value_loss.go). The expert policy learns from the value net's opinion of its moves (policy_loss.go).
// The belief net learns from the same games, mixed with real ones (belief.go).

const (
	gamesPerRound = 128
	// A lower λ makes the value net steadier from move to move. But at 0.8 the results no longer reach the first moves
	// of a game, and within 70,000 games the net comes to prefer layouts that lose.
	valueLambda = 0.95
	// In the first rounds only the value net learns, because the policy's targets depend on it. Its own estimates are
	// still poor then, so it uses a higher λ and learns mostly from the results of the games.
	valueWarmUpRounds = 16
	warmUpValueLambda = 0.98

	replayRounds = 24 // the number of rounds whose value examples are kept
	replayUses   = 3  // how often each value example is used, on average
	// These are the weights of each round's nets in the moving averages.
	valueAveraging  = 0.06
	expertAveraging = 0.04

	pastExpertInterval = 60 // rounds
	maxPastExperts     = 6
)

// trainBySelfPlay plays one round of games, and trains every net but the human policy on them.
func (r *run) trainBySelfPlay(progress float64, rng *rand.Rand) (string, error) {
	round := r.RoundsDone[selfPlayStage]
	if round%pastExpertInterval == 0 {
		r.addPastExpert(rng)
	}
	r.renewLayouts(rng)
	isWarmUp := round < valueWarmUpRounds
	examples, err := r.playRound(isWarmUp, rng.Uint64())
	if err != nil {
		return "", err
	}

	// The learning rates are constant for about half of the stage, and then fall linearly to a tenth.
	rateFactor := min(lerp(2, 0.1, progress), 1)
	valueConfig := learn.OptimizerConfig{BatchSize: 1024, LearningRate: 5e-4 * rateFactor, WeightDecay: 0.02}
	valueLoss := r.trainer.Fit(r.Value, r.replay.addAndSample(examples.value, rng), valueConfig, rng)
	r.AverageValue.MoveTowards(r.Value, valueAveraging)
	var klDivergence float64
	if !isWarmUp {
		policyConfig := learn.OptimizerConfig{BatchSize: 2048, LearningRate: 3e-4 * rateFactor, WeightDecay: 0.01}
		klDivergence = r.trainer.Fit(r.ExpertPolicy, examples.policy, policyConfig, rng)
		r.AverageExpert.MoveTowards(r.ExpertPolicy, expertAveraging)
	}
	realExamples := r.realBeliefExamples(realGamesPerRound, progress, rng)
	r.fitBelief(append(examples.belief, realExamples...), 4e-4*rateFactor, rng)
	return fmt.Sprintf("value error %.5f KL %.2f %v", valueLoss, klDivergence, &r.stats), nil
}

// roundExamples holds what each net is to learn from one round.
type roundExamples struct{ value, policy, belief []learn.Example }

// playRound plays the games of one round, and returns their examples.
func (r *run) playRound(isWarmUp bool, seed uint64) (examples roundExamples, err error) {
	lambda := valueLambda
	if isWarmUp {
		lambda = warmUpValueLambda
	}
	episodes := make([]*episode, gamesPerRound)
	errs := make([]error, gamesPerRound)
	parallel.For(gamesPerRound, func(_, i int) {
		episodes[i], errs[i] = r.playEpisode(rand.New(rand.NewPCG(seed, uint64(i))))
	})
	if err := errors.Join(errs...); err != nil {
		return examples, err
	}
	for _, e := range episodes {
		r.stats.add(e)
		value, policy := e.examples(lambda)
		examples.value = append(examples.value, value...)
		examples.policy = append(examples.policy, policy...)
		examples.belief = append(examples.belief, e.beliefExamples...)
	}
	return examples, nil
}

// addPastExpert adds the current expert to the pool of opponents. If the pool is full, it removes a random older one.
func (r *run) addPastExpert(rng *rand.Rand) {
	r.PastExperts = append(r.PastExperts, r.nets.ExpertPolicy)
	if len(r.PastExperts) > maxPastExperts {
		i := rng.IntN(maxPastExperts)
		r.PastExperts = slices.Delete(r.PastExperts, i, i+1)
	}
}

// A replayBuffer holds the value examples of the latest rounds, oldest first. The positions of one game share their
// result, so a net that learned from the latest round alone would follow the luck of a few games.
type replayBuffer [][]learn.Example

// addAndSample adds the examples of a round, and returns a random sample of the buffer to train on.
func (b *replayBuffer) addAndSample(examples []learn.Example, rng *rand.Rand) []learn.Example {
	*b = append(*b, examples)
	if len(*b) > replayRounds {
		*b = slices.Delete(*b, 0, 1)
	}
	sample := make([]learn.Example, min(replayUses, len(*b))*len(examples))
	for i := range sample {
		round := (*b)[rng.IntN(len(*b))]
		sample[i] = round[rng.IntN(len(round))]
	}
	return sample
}
