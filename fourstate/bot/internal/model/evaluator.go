package model

import (
	"slices"

	"jadewar/fourstate"
	"jadewar/fourstate/bot/internal/nn"
)

// An Evaluator computes the inputs of the nets and runs them. It reuses its buffers, so each goroutine needs its own.
type Evaluator struct {
	Nets *Nets

	runner    nn.Runner
	input     nn.Input
	queried   []PieceID // the piece of each sample in the belief net's input
	extractor featureExtractor
	moves     []fourstate.Move
	logits    []int32
}

// PrepareMoves updates the belief, and returns the legal moves of the seat that holds it. It also computes their
// features, which [Evaluator.Policy], [Evaluator.Facts] and [Evaluator.FieldBonus] use. The result is valid until the
// next call.
func (e *Evaluator) PrepareMoves(b *Board, belief *Belief) []fourstate.Move {
	e.updateBelief(b, belief)
	e.extractor.analyse(b, belief)
	e.moves = e.extractor.encodeMoves(&e.input, e.moves[:0])
	return e.moves
}

// Input returns the features that were computed last. Training stores them as examples.
func (e *Evaluator) Input() *nn.Input { return &e.input }

// Policy runs a policy net on the prepared moves, and returns a logit for each in units of [nn.One]. The greatest logit
// is zero. The result is valid until the next call.
func (e *Evaluator) Policy(net *nn.Net) []int32 {
	e.logits = e.logits[:0]
	outputs := e.runner.Run(net, &e.input)
	for i := range outputs {
		e.logits = append(e.logits, int32(outputs[i][0]))
	}
	if len(outputs) > 0 {
		maxLogit := slices.Max(e.logits)
		for i := range e.logits {
			e.logits[i] -= maxLogit
		}
	}
	return e.logits
}
