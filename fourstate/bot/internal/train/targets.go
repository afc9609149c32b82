package main

import (
	"math"
	"slices"

	"jadewar/fourstate/bot/internal/learn"
	"jadewar/fourstate/bot/internal/model"
	"jadewar/fourstate/bot/internal/nn"
)

// This file turns an episode of self-play into training examples.

const (
	// drawReward is less than a half, because both sides would otherwise learn to avoid all fights.
	drawReward = 0.35
	// logEpsilon is added to a probability before its logarithm is taken.
	logEpsilon = 1e-9
)

// wdl holds the probabilities of a win, a draw and a loss. It is the floating-point form of model.WDL.
type wdl [3]float64

func toWDL(fixed model.WDL) (w wdl) {
	for i, prob := range fixed {
		w[i] = float64(prob) / nn.ExpScale
	}
	return w
}

// blend interpolates from w, when t is 0, to other, when t is 1.
func (w wdl) blend(other wdl, t float64) wdl {
	for i := range w {
		w[i] = lerp(w[i], other[i], t)
	}
	return w
}

// forMover converts probabilities for seat 0's side to probabilities for the side that moved in t.
func (w wdl) forMover(t *turn) wdl {
	if !t.bySeat0Side {
		w[model.Win], w[model.Loss] = w[model.Loss], w[model.Win]
	}
	return w
}

func (w wdl) reward() float64 { return w[model.Win] + drawReward*w[model.Draw] }

// examples returns the episode's examples for the value net and for the expert policy.
//
// The target of each turn is its λ-return: an average of the later estimates and the final result, with weights that
// fall by a factor of λ for each move. It is computed backwards from the end. The policy's advantage is the return
// minus the estimate before the move, as in generalised advantage estimation.
func (e *episode) examples(lambda, klWeight float64) (value, policy []learn.Example) {
	valueReturn, policyReturn := e.result, e.result
	for i := range slices.Backward(e.turns) {
		t := &e.turns[i]
		if t.valueInput.Parts != nil {
			value = append(value, valueExample(t.valueInput, valueReturn.forMover(t)))
		}
		if t.decision.corrections != nil {
			before := t.estimate.forMover(t)
			advantage := (policyReturn.forMover(t).reward() - before.reward()) / advantageScale(before)
			policy = append(policy, ppoExample(t.decision, t.humanProbs, advantage, klWeight))
		}
		valueReturn = t.estimate.blend(valueReturn, lambda)
		policyReturn = t.estimate.blend(policyReturn, policyLambda)
	}
	return value, policy
}

// advantageScale returns how much moves can matter in a position, from 1 in a balanced war to minScale in a decided
// one. Advantages are divided by it, so that the policy also learns to play well when it is far ahead or behind.
func advantageScale(estimate wdl) float64 {
	const minScale = 1.0 / 8
	score := estimate[model.Win] + estimate[model.Draw]/2
	closeness := 2 * math.Sqrt(score*(1-score)) // from 0 in a decided war to 1 in a balanced one
	return lerp(closeness, 1, minScale)         // This maps 0 to minScale, and leaves 1 as it is.
}

// valueExample returns an example whose loss is the KL divergence of the value net's result from the target.
func valueExample(in nn.Input, target wdl) learn.Example {
	return learn.Example{Input: in, Loss: func(outputs, grads []learn.Output) (loss float64) {
		var probs [len(target)]float32
		copy(probs[:], outputs[0][:])
		learn.Softmax(probs[:])
		for i, p := range target {
			loss += p * math.Log((p+logEpsilon)/(float64(probs[i])+logEpsilon))
			grads[0][i] = probs[i] - float32(p)
		}
		return loss
	}}
}

// ppoExample returns an example whose gradient is that of PPO's clipped objective, plus a penalty on the KL divergence
// from the human policy. The loss that it reports is only that divergence, which is more useful to watch.
func ppoExample(d decision, humanProbs []float32, advantage, klWeight float64) learn.Example {
	const (
		clipRange = 0.2
		maxRatio  = 2
		gradScale = 20
	)
	return learn.Example{Input: d.input, Loss: func(outputs, grads []learn.Output) (klDivergence float64) {
		probs := d.probs(outputs)
		ratio := float64(probs[0] / d.playedProb) // Sample 0 is the move that was played.
		weight := advantage * min(ratio, maxRatio)
		if advantage > 0 && ratio > 1+clipRange || advantage < 0 && ratio < 1-clipRange {
			weight = 0 // The policy has already moved far enough in the direction that the advantage asks for.
		}
		logRatios := make([]float32, len(probs))
		for i, p := range probs {
			logRatios[i] = float32(math.Log(float64((p + logEpsilon) / (humanProbs[i] + logEpsilon))))
			klDivergence += float64(p * logRatios[i])
		}
		for i, p := range probs {
			grads[i][0] = gradScale * p * float32(weight+klWeight*(float64(logRatios[i])-klDivergence))
		}
		grads[0][0] -= gradScale * float32(weight)
		return klDivergence
	}}
}
