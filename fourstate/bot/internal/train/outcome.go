package main

import (
	"math"

	"jadewar/fourstate/bot/internal/model"
	"jadewar/fourstate/bot/internal/nn"
)

// An outcome is the floating-point form of a model.Evaluation.
type outcome struct {
	wdl  [3]float64
	lead float64
}

func toOutcome(v model.Evaluation) (o outcome) {
	for i, prob := range v.WDL {
		o.wdl[i] = float64(prob) / nn.ExpScale
	}
	o.lead = float64(v.Lead) / nn.ExpScale
	return o
}

// plus returns o with a multiple of other added to it.
func (o outcome) plus(factor float64, other outcome) outcome {
	for i := range o.wdl {
		o.wdl[i] += factor * other.wdl[i]
	}
	o.lead += factor * other.lead
	return o
}

// blend interpolates from o, when t is 0, to other, when t is 1.
func (o outcome) blend(other outcome, t float64) outcome { return o.plus(-t, o).plus(t, other) }

// forMover converts an outcome for seat 0's side to one for the side that moved in t.
func (o outcome) forMover(t *turn) outcome {
	if !t.bySeat0Side {
		o.wdl[model.Win], o.wdl[model.Loss] = o.wdl[model.Loss], o.wdl[model.Win]
		o.lead = -o.lead
	}
	return o
}

func (o outcome) score() float64 { return o.wdl[model.Win] + o.wdl[model.Draw]/2 }

// utility is the floating-point form of model.Evaluation.Utility.
func (o outcome) utility() float64 {
	return o.wdl[model.Win] + (model.DrawPercent*o.wdl[model.Draw]+model.LeadPercent*o.lead)/100
}

// advantageScale returns how much moves can matter in a position, from 1 in a balanced war to minScale in a decided
// one. Advantages are divided by it, so that the policy also learns to play well when it is far ahead or behind.
func (o outcome) advantageScale() float64 {
	const minScale = 0.25
	score := min(max(o.score(), 0), 1)
	closeness := 2 * math.Sqrt(score*(1-score)) // from 0 in a decided war to 1 in a balanced one
	return lerp(minScale, 1, closeness)
}
