package main

import (
	"math"
	"math/rand/v2"

	"jadewar/fourstate/bot/internal/learn"
	"jadewar/fourstate/bot/internal/nn"
)

// A decision is the training input for one move of a policy. Its first sample is the move that was played, and the rest
// are a random subset of the other legal moves. Most moves are so unlikely that training on all of them would waste
// time, so the softmax is estimated from this subset (sampled softmax).
type decision struct {
	input nn.Input
	// corrections are added to the logits, so that each sampled move also stands for similar moves that were left out.
	// Each is minus the logarithm of the probability with which the move was sampled.
	corrections []float32
	playedProb  float32 // the policy's probability of the played move, at the time
}

// newDecision samples from an input that has every legal move. The logits are the policy's results for that input.
func newDecision(allMoves *nn.Input, logits []int32, played int, rng *rand.Rand) decision {
	const (
		alwaysSampledProb = 0.04 // A move that the policy finds at least this likely is always sampled.
		minSampleProb     = 1e-3
		typicalSize       = 16
	)
	var totalWeight float64
	for _, logit := range logits {
		totalWeight += float64(nn.Exp(logit))
	}
	sampled := append(make([]int, 0, typicalSize), played)
	corrections := append(make([]float32, 0, typicalSize), 0) // The played move is always sampled, so it needs none.
	var othersWeight float64
	for i, logit := range logits {
		if i == played {
			continue
		}
		weight := float64(nn.Exp(logit))
		sampleProb := min(weight/totalWeight/alwaysSampledProb+minSampleProb, 1)
		if rng.Float64() < sampleProb {
			sampled = append(sampled, i)
			corrections = append(corrections, float32(-math.Log(sampleProb)))
			othersWeight += weight / sampleProb
		}
	}
	playedWeight := float64(nn.Exp(logits[played]) + 1) // Adding 1 keeps playedProb above zero.
	return decision{
		input:       allMoves.Select(sampled),
		corrections: corrections,
		playedProb:  float32(playedWeight / (playedWeight + othersWeight)),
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
