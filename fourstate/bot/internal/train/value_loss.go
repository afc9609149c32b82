package main

import (
	"math"

	"jadewar/fourstate/bot/internal/learn"
	"jadewar/fourstate/bot/internal/model"
)

// The weights of the value net's extra targets in its loss. That of the result is 1.
const (
	leadLossWeight   = 8
	defeatLossWeight = 0.1
)

// A valueTarget is what the value net should predict for one position.
type valueTarget struct {
	wdl        [3]float64 // for the side on turn
	leadChange float64    // for the side on turn
	defeats    [4]float64 // for each sample, which is a seat in the order of play
}

// newValueTarget takes the λ-return of a turn for seat 0's side, and each seat's discounted chance of a defeat.
func newValueTarget(t *turn, result outcome, defeats [4]float64) *valueTarget {
	result.lead -= t.materialLead
	result = result.forMover(t)
	target := &valueTarget{wdl: result.wdl, leadChange: result.lead}
	for role, seat := range t.seats {
		target.defeats[role] = defeats[seat]
	}
	return target
}

// sideOutputs returns the outputs of a sample that hold the win and the loss of the side on turn, and the sign with
// which its lead counts. Every second sample is from the enemy's point of view. See model.Evaluator.Evaluate.
func sideOutputs(role int) (win, loss int, sign float32) {
	if role%2 == 1 {
		return model.Loss, model.Win, -1
	}
	return model.Win, model.Loss, 1
}

// loss writes the gradient of the cross-entropy of the result and of each defeat, and of the squared error of the lead.
// It returns the squared error of the expected score, which is easier to interpret.
func (t *valueTarget) loss(outputs, grads []learn.Output) float64 {
	share := 1 / float32(len(outputs))
	var probs [len(t.wdl)]float32
	var leadChange float32
	for role := range outputs {
		win, loss, sign := sideOutputs(role)
		probs[model.Win] += share * outputs[role][win]
		probs[model.Draw] += share * outputs[role][model.Draw]
		probs[model.Loss] += share * outputs[role][loss]
		leadChange += share * sign * outputs[role][model.LeadChange]
	}
	learn.Softmax(probs[:])
	for role := range outputs {
		win, loss, sign := sideOutputs(role)
		grads[role][win] = share * (probs[model.Win] - float32(t.wdl[model.Win]))
		grads[role][model.Draw] = share * (probs[model.Draw] - float32(t.wdl[model.Draw]))
		grads[role][loss] = share * (probs[model.Loss] - float32(t.wdl[model.Loss]))
		grads[role][model.LeadChange] = share * sign * leadLossWeight * (leadChange - float32(t.leadChange))
		defeat := 1 / (1 + math.Exp(-float64(outputs[role][model.Defeat])))
		grads[role][model.Defeat] = float32(defeatLossWeight * (defeat - t.defeats[role]))
	}
	miss := float64(probs[model.Win]-probs[model.Loss])/2 - (t.wdl[model.Win]-t.wdl[model.Loss])/2
	return miss * miss
}
