package main

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"jadewar/fourstate/bot/internal/learn"
	"jadewar/internal/base/parallel"
)

// This file has the self-play stage, which is an actor-critic method. The value net learns from TD(λ) returns. The
// expert policy learns by proximal policy optimisation (PPO), with a penalty on its KL divergence from the human
// policy. That penalty keeps its play varied, and suitable for opponents that it never meets in training.

const (
	gamesPerRound = 128
	// In the first rounds only the value net learns, because the policy's advantages depend on it. Its own estimates
	// are still poor then, so it uses a higher λ and learns mostly from the results of the games.
	valueWarmUpRounds = 16
	warmUpValueLambda = 0.99
	valueLambda       = 0.95
	policyLambda      = 0.8

	initialKLWeight = 0.004
	finalKLWeight   = 0.002

	pastExpertInterval = 60 // rounds
	maxPastExperts     = 6
)

// trainBySelfPlay plays one round of games, and trains the value net and the expert policy on them.
func (r *run) trainBySelfPlay(progress float64, rng *rand.Rand) (string, error) {
	round := r.roundsDone[selfPlayStage]
	seed := rng.Uint64()
	if round%pastExpertInterval == 0 {
		r.addPastExpert(rng)
	}
	klWeight := lerp(initialKLWeight, finalKLWeight, math.Sqrt(progress))
	lambda := valueLambda
	if round < valueWarmUpRounds {
		lambda = warmUpValueLambda
	}

	episodes := make([]*episode, gamesPerRound)
	valueExamples := make([][]learn.Example, gamesPerRound)
	policyExamples := make([][]learn.Example, gamesPerRound)
	errs := make([]error, gamesPerRound)
	parallel.For(gamesPerRound, func(_, i int) {
		episodes[i], errs[i] = r.playEpisode(rand.New(rand.NewPCG(seed, uint64(i))))
		if errs[i] == nil {
			valueExamples[i], policyExamples[i] = episodes[i].examples(lambda, klWeight)
		}
	})
	if err := errors.Join(errs...); err != nil {
		return "", err
	}
	for _, e := range episodes {
		r.stats.add(e)
	}

	// The learning rates are constant for about half of the stage, and then fall linearly to a tenth.
	rateFactor := min(lerp(2, 0.1, progress), 1)
	valueConfig := learn.OptimizerConfig{BatchSize: 1024, LearningRate: 7e-4 * rateFactor, WeightDecay: 0.02}
	valueLoss := r.trainer.Fit(r.value, slices.Concat(valueExamples...), valueConfig, rng)
	var klDivergence float64
	if round >= valueWarmUpRounds {
		policyConfig := learn.OptimizerConfig{BatchSize: 2048, LearningRate: 4e-4 * rateFactor, WeightDecay: 0.01}
		klDivergence = r.trainer.Fit(r.expertPolicy, slices.Concat(policyExamples...), policyConfig, rng)
	}
	return fmt.Sprintf("value loss %.4f KL %.2f %v", valueLoss, klDivergence, &r.stats), nil
}

// addPastExpert adds the current expert to the pool of opponents. If the pool is full, it removes a random older one.
func (r *run) addPastExpert(rng *rand.Rand) {
	r.pastExperts = append(r.pastExperts, r.nets.ExpertPolicy)
	if len(r.pastExperts) > maxPastExperts {
		i := rng.IntN(maxPastExperts)
		r.pastExperts = slices.Delete(r.pastExperts, i, i+1)
	}
}
