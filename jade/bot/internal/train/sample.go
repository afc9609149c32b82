package main

import (
	"math"

	"jadewar/jade/bot/internal/network"
	"jadewar/jade/bot/internal/playout"
	"jadewar/jade/bot/internal/search"
)

const (
	// advantageScale converts a difference in value between two moves to a difference in their target logits.
	advantageScale = 60
	// maxLogitShift bounds that difference, so that the targets stay within the range of a float32.
	maxLogitShift = 30
	// priorExponent is the power of a move's prior that its target keeps. Keeping part of the prior lets small
	// advantages accumulate over many rounds.
	priorExponent = 0.7
	// lambda is the share of a value target that comes from the rest of the game, as in TD(λ). The remainder comes from
	// the search of the position itself.
	lambda = 0.85
)

// A sample holds the training targets for one position. The names of its fields are part of the checkpoint's format.
type sample struct {
	Value float32        // the probability that the role on turn wins
	Moves []policyTarget // the moves that were searched
}

// A policyTarget is the probability that the policy should give to a move, among the moves that were searched.
type policyTarget struct {
	Move  playout.Move
	Share float32
}

func edgeValue(e search.Edge) float32 { return float32(e.Mean) / network.ValueScale }

// newSample derives the targets from the ranked edges of a search. The search is too short for its visit counts to be a
// good policy target, so each move's prior is instead adjusted by how its value compares with the best move's.
func newSample(edges []search.Edge) sample {
	best := edges[0]
	s := sample{Value: edgeValue(best)}
	// The same advantage means more in a game that is nearly decided, so it is divided by twice the standard deviation
	// of the result. That divisor is about 1 in an even game.
	const minVariance = 0.02
	uncertainty := 2 * math.Sqrt(float64(s.Value*(1-s.Value))+minVariance)
	var total float32
	for _, edge := range edges {
		advantage := float64(edge.Mean-best.Mean) / network.ValueScale
		logitShift := min(max(advantageScale*advantage/uncertainty, -maxLogitShift), maxLogitShift)
		weight := float32(math.Pow(float64(edge.Prior), priorExponent) * math.Exp2(logitShift))
		s.Moves = append(s.Moves, policyTarget{Move: edge.Move, Share: weight})
		total += weight
	}
	for i := range s.Moves {
		s.Moves[i].Share /= total
	}
	return s
}

// applyLambdaReturns corrects each sample's value by what followed it in the game, given the search's value of each
// move that was played.
//
// That move is not always the best, so a sample takes on only the surprise: the difference between the move's return
// and its value. This is Q(λ) with off-policy corrections (Harutyunyan and others). The worse the move was, the less
// its surprise says about the best move, and the less of it is used.
func applyLambdaReturns(samples []sample, playedValues []float32) {
	const maxRegret = 0.2 // A move that is this much worse than the best says nothing about it.
	for i := len(samples) - 2; i >= 0; i-- {
		value := &samples[i].Value
		surprise := 1 - samples[i+1].Value - playedValues[i] // The other role is on turn in the next sample.
		regret := max(*value-playedValues[i], 0)
		*value += lambda * max(1-regret/maxRegret, 0) * surprise
		*value = min(max(*value, 0), 1)
	}
}
