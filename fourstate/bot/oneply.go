package bot

import (
	"math/rand/v2"
	"time"
)

const (
	maxOnePlyMoves   = 28
	maxOnePlySamples = 32 // determinizations
	// The one-ply evaluation may use a sixth of the time, or else one determinization for every eight simulations.
	onePlyTimeDivisor   = 6
	simsPerOnePlySample = 8
	// onePlyNoiseSamples is the number of samples at which the noise in their mean is as large as the signal.
	onePlyNoiseSamples = 2
	// onePlyWeightPercent is how much of a one-ply difference in value long playouts confirm, on average.
	onePlyWeightPercent = 62
)

// evaluateOnePly runs the value net on the position after each of the policy's best moves, and reorders them by the
// result. This finds good moves that the policy overlooks, and takes a thirtieth of the time of a playout for each.
func (s *search) evaluateOnePly() {
	if s.isComparison || len(s.candidates) < 2 || s.candidates[0].wins {
		return
	}
	top := s.candidates[:min(len(s.candidates), maxOnePlyMoves)]
	sums, baselineScoreSum, samples := s.sumOnePlyValues(top)
	if samples == 0 {
		return
	}
	// The move at index 0 is the baseline, with which the others are compared.
	scale := valueScale(baselineScoreSum / samples)
	for i, c := range top {
		// The bonus is the part of the measured advantage that the policy did not predict, shrunk towards zero.
		predicted := c.policyAdvantage(scale) - top[0].policyAdvantage(scale)
		residualSum := sums[i] - sums[0] - predicted*samples
		c.onePlyBonus = residualSum / (samples + onePlyNoiseSamples) * onePlyWeightPercent / 100
	}
	sortByPrior(top, scale)
	s.rebase()
}

// sumOnePlyValues evaluates the moves in some determinizations. It returns the total utility of each move, the total
// expected score of the first, and the number of determinizations.
func (s *search) sumOnePlyValues(candidates []*candidate) (sums []int64, firstScoreSum, samples int64) {
	sampler := s.position.NewSampler(rand.New(rand.NewPCG(s.seed, s.seed)))
	deadline := time.Now().Add(time.Until(s.deadline) / onePlyTimeDivisor)
	hasBudget := func() bool {
		if s.maxPlayouts > 0 {
			return samples < int64(s.maxPlayouts)/simsPerOnePlySample
		}
		return time.Now().Before(deadline)
	}
	sums = make([]int64, len(candidates))
	for ; samples < maxOnePlySamples && hasBudget(); samples++ {
		d := sampler.Sample()
		s.evaluator.UpdateBeliefs(d)
		for i, c := range candidates {
			evaluation := s.evaluator.EvaluateMove(d, c.move, s.seat)
			sums[i] += int64(evaluation.Utility())
			if i == 0 {
				firstScoreSum += int64(evaluation.ExpectedScore())
			}
		}
	}
	return sums, firstScoreSum, samples
}
