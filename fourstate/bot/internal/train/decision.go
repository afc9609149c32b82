package main

import (
	"math"
	"math/rand/v2"

	"jadewar/fourstate/bot/internal/learn"
	"jadewar/fourstate/bot/internal/nn"
)

// logEpsilon is added to a probability before its logarithm is taken.
const logEpsilon = 1e-9

// A decision is the training input for one move of a policy. Its first sample is the move that was played, and the rest
// are a random subset of the other legal moves. Most moves are so unlikely that training on all of them would waste
// time, so the softmax is estimated from this subset (sampled softmax).
type decision struct {
	input   nn.Input
	sampled []int // the index of each sample among the legal moves
	// corrections are added to the logits, so that each sampled move also stands for similar moves that were left out.
	// Each is minus the logarithm of the probability with which the move was sampled.
	corrections []float32
	sampleProbs []float64 // the policy's probability of each sample at the time, with its correction
}

// newDecision samples from an input that has every legal move. The logits are the policy's results for that input.
func newDecision(allMoves *nn.Input, logits []int32, played int, rng *rand.Rand) decision {
	const (
		alwaysSampledProb = 0.06 // A move that the policy finds at least this likely is always sampled.
		minSampleProb     = 1e-3
		typicalSize       = 16
	)
	var totalWeight float64
	for _, logit := range logits {
		totalWeight += float64(nn.Exp(logit))
	}
	sampled := append(make([]int, 0, typicalSize), played)
	corrections := append(make([]float32, 0, typicalSize), 0) // The played move is always sampled, so it needs none.
	// Adding 1 keeps the probability of the played move above zero.
	weights := append(make([]float64, 0, typicalSize), float64(nn.Exp(logits[played])+1))
	sampledWeight := weights[0]
	for i, logit := range logits {
		if i == played {
			continue
		}
		weight := float64(nn.Exp(logit))
		sampleProb := min(weight/totalWeight/alwaysSampledProb+minSampleProb, 1)
		if rng.Float64() < sampleProb {
			sampled = append(sampled, i)
			corrections = append(corrections, float32(-math.Log(sampleProb)))
			weights = append(weights, weight/sampleProb)
			sampledWeight += weight / sampleProb
		}
	}
	for i := range weights {
		weights[i] /= sampledWeight
	}
	return decision{
		input:       allMoves.Select(sampled),
		sampled:     sampled,
		corrections: corrections,
		sampleProbs: weights,
	}
}

// probs returns the probability of each sampled move, given the outputs of a net that is being trained. A policy
// net's logit is the first element of its output.
func (d *decision) probs(outputs []learn.Output) []float32 {
	probs := make([]float32, len(outputs))
	for i := range probs {
		probs[i] = outputs[i][0] + d.corrections[i]
	}
	learn.Softmax(probs)
	return probs
}

// probsUnder runs a quantised policy net, and returns its probability for each sampled move.
func (d *decision) probsUnder(policy *nn.Net, runner *nn.Runner) []float32 {
	outputs := runner.Run(policy, &d.input)
	probs := make([]float32, len(outputs))
	for i := range probs {
		probs[i] = float32(outputs[i][0])/nn.One + d.corrections[i]
	}
	learn.Softmax(probs)
	return probs
}
