package main

import (
	"math"

	"jadewar/fourstate/bot/internal/learn"
)

// This file has the loss of the expert policy. Its gradient has three terms.
//
//   - A search of one ply gives a utility to every sampled move, and the policy moves towards the better ones. This is
//     the all-action policy gradient. It has much less variance than learning from the played move alone.
//   - What then happened corrects the played move's utility, by PPO's clipped objective. Without this term the policy
//     would learn the value net's errors too.
//   - A penalty on the KL divergence from the human policy keeps the play varied, and suitable for opponents that the
//     expert never meets in training.

const (
	// repetitionPenalty is the utility that a move loses for each unit of model.Board.Repetition.
	repetitionPenalty = 0.0015
	klWeight          = 0.001
	clipRange         = 0.2
	maxRatio          = 2
)

// A policyTarget is what the expert policy should learn from one decision.
type policyTarget struct {
	decision   decision
	utilities  []float64 // of the sampled moves
	surprise   float64   // how much better the played move turned out than its utility predicted
	humanProbs []float32
}

// policyExample returns the example for a turn, given the λ-return of the played move for the mover's side.
func policyExample(t *turn, result outcome) learn.Example {
	scale := t.estimate.advantageScale()
	var meanUtility float64
	for i, m := range t.sampledMoves {
		meanUtility += t.decision.sampleProbs[i] * m.utility
	}
	predicted := lerp(meanUtility, t.sampledMoves[0].utility, luckWeight)
	target := &policyTarget{
		decision:   t.decision,
		surprise:   (result.utility() - predicted) / scale,
		humanProbs: t.humanProbs,
	}
	for _, m := range t.sampledMoves {
		utility := luckWeight*m.utility/scale - repetitionPenalty*float64(m.repetition)
		target.utilities = append(target.utilities, utility)
	}
	return learn.Example{Input: t.decision.input, Loss: target.loss}
}

// loss reports only the KL divergence from the human policy, which is more useful to watch than the whole loss.
func (t *policyTarget) loss(outputs, grads []learn.Output) (klDivergence float64) {
	// gradScale keeps the gradients well above the optimiser's epsilon.
	const gradScale = 20
	probs := t.decision.probs(outputs)
	gains := make([]float64, len(probs)) // each move's utility, less its share of the penalty
	var meanGain float64
	for i, p := range probs {
		logRatio := math.Log(float64((p + logEpsilon) / (t.humanProbs[i] + logEpsilon)))
		klDivergence += float64(p) * logRatio
		gains[i] = t.utilities[i] - klWeight*logRatio
		meanGain += float64(p) * gains[i]
	}
	correction := t.clippedSurprise(probs[0])
	for i, p := range probs {
		grads[i][0] = gradScale * p * float32(meanGain-gains[i]+correction)
	}
	grads[0][0] -= gradScale * float32(correction) // Sample 0 is the move that was played.
	return klDivergence
}

// clippedSurprise returns PPO's weight for the played move, given the probability that the policy now gives to it.
func (t *policyTarget) clippedSurprise(playedProb float32) float64 {
	ratio := float64(playedProb) / t.decision.sampleProbs[0]
	if t.surprise > 0 && ratio > 1+clipRange || t.surprise < 0 && ratio < 1-clipRange {
		return 0 // The policy has already moved far enough in the direction that the surprise asks for.
	}
	return t.surprise * min(ratio, maxRatio)
}
