package main

import (
	"math"
	"math/rand/v2"

	"jadewar/fourstate/bot/internal/learn"
	"jadewar/fourstate/bot/internal/model"
	"jadewar/fourstate/bot/internal/nn"
)

// A choice is the move that was played, and after it a sample of the others.
// Most legal moves are so unlikely that to learn from them all would waste the time.
type choice struct {
	input nn.Input
	// boosts are added to the logits, so that a move in the sample stands for those like it that were left out.
	boosts []float32
	before float32 // the odds of the move that was played, when it was
}

func newChoice(mind *model.Mind, logits []int32, played int, rng *rand.Rand) (c choice) {
	const surelyKept = 0.04
	var total float64
	for _, logit := range logits {
		total += float64(nn.Exp(logit))
	}
	kept, sampled := append(make([]int, 0, 32), played), 0.0
	c.boosts = append(make([]float32, 0, 16), 0)
	for i, logit := range logits {
		weight := float64(nn.Exp(logit))
		if chance := min(weight/total/surelyKept+1e-3, 1); i != played && rng.Float64() < chance {
			kept, c.boosts, sampled = append(kept, i), append(c.boosts, float32(-math.Log(chance))), sampled+weight/chance
		}
	}
	own := float64(nn.Exp(logits[played]) + 1)
	c.input, c.before = mind.Input().Only(kept), float32(own/(own+sampled))
	return c
}

func (c *choice) odds(outputs []learn.Output) []float32 {
	odds := make([]float32, len(outputs))
	for i := range odds {
		odds[i] = outputs[i][0] + c.boosts[i]
	}
	learn.Softmax(odds)
	return odds
}

// oddsBy is odds, for a net that is not in training.
func (c *choice) oddsBy(outputs []nn.Output) []float32 {
	odds := make([]float32, len(outputs))
	for i := range odds {
		odds[i] = float32(outputs[i][0])/nn.One + c.boosts[i]
	}
	learn.Softmax(odds)
	return odds
}
