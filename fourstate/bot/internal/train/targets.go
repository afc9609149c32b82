package main

import (
	"slices"

	"jadewar/fourstate/bot/internal/learn"
)

// This file turns an episode of self-play into training examples.

const (
	// leadDiscount sets how far ahead the material lead is predicted: about 40 moves.
	leadDiscount = 0.975
	// defeatDiscount does the same for the defeat of an army.
	defeatDiscount = 0.96
	policyLambda   = 0.7
	// luckWeight is the share of a difference between two moves' values that later play confirms, roughly.
	luckWeight = 0.8
)

// examples returns the episode's examples for the value net and for the expert policy.
//
// The target of each turn is its λ-return: an average of the later estimates and the final result, with weights that
// fall by a factor of λ for each move. It is computed backwards from the end.
//
// Once the armies are deployed, the only randomness in a game is the sampling of moves. The luck of each sample is zero
// on average, so it can be subtracted from the return without biasing it. That removes part of the return's variance.
// This control variate is known from Expected SARSA, and from AIVAT in poker.
func (e *episode) examples(lambda float64) (value, policy []learn.Example) {
	valueReturn, policyReturn := e.result, e.result
	var defeats [4]float64 // by seat, the discounted chance of a defeat
	hadArmy := e.survivors
	for i := range slices.Backward(e.turns) {
		t := &e.turns[i]
		for seat := range defeats {
			defeats[seat] *= defeatDiscount
			if t.hasArmy[seat] && !hadArmy[seat] {
				defeats[seat] = 1
			}
		}
		hadArmy = t.hasArmy
		if t.decision.corrections != nil {
			policy = append(policy, policyExample(t, policyReturn.forMover(t)))
		}
		valueReturn = valueReturn.plus(-luckWeight, t.luck)
		policyReturn = policyReturn.plus(-luckWeight, t.luck)
		valueReturn.lead = lerp(t.materialLead, valueReturn.lead, leadDiscount)
		policyReturn.lead = lerp(t.materialLead, policyReturn.lead, leadDiscount)
		if t.valueInput.Parts != nil {
			target := newValueTarget(t, valueReturn, defeats)
			value = append(value, learn.Example{Input: t.valueInput, Loss: target.loss})
		}
		valueReturn = t.estimate.blend(valueReturn, lambda)
		policyReturn = t.estimate.blend(policyReturn, policyLambda)
	}
	return value, policy
}
