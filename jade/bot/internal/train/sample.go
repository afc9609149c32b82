package main

import (
	"math"
	"slices"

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
	lambda = 0.8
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

// newSample derives the targets from a finished search. The search is too short for its visit counts to be a good
// policy target, so each move's prior is instead adjusted by how its value compares with the best move's.
func newSample(root *search.Node) sample {
	edges := root.RankedEdges()
	best := edges[0]
	s := sample{Value: float32(best.Mean) / network.ValueScale}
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

// applyLambdaReturns mixes each sample's value with the values that followed it in the game. The outcome is the final
// value for the role that moved last.
func applyLambdaReturns(samples []sample, outcome float32) {
	for i := range slices.Backward(samples) {
		value := &samples[i].Value
		*value += lambda * (outcome - *value)
		outcome = 1 - *value // The other role made the move before.
	}
}
