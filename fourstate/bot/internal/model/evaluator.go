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
// features, which [Evaluator.Policy], [Evaluator.Facts] and [Evaluator.BiasTowards] use. The result is valid until the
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

// WDL holds the probabilities of a win, a draw and a loss, in units of [nn.ExpScale].
type WDL [3]int32

// The indexes of a [WDL].
const (
	Win = iota
	Draw
	Loss
)

// ExpectedScore returns the expected score, in which a draw counts as half a win.
func (w WDL) ExpectedScore() int32 { return w[Win] + w[Draw]/2 }

// Evaluate returns the probable result for the side of seat s. It runs the value net unless the war is over.
func (e *Evaluator) Evaluate(d *Determinization, s seat) WDL {
	switch {
	case d.War.Won(s):
		return WDL{Win: nn.ExpScale}
	case d.War.Draw() != fourstate.NoCause:
		return WDL{Draw: nn.ExpScale}
	case d.War.Over():
		return WDL{Loss: nn.ExpScale}
	}
	d.encode(&e.input)

	// The result is the softmax of the net's first three outputs, for the side that is on turn.
	var wdl WDL
	logits := e.runner.Run(e.Nets.Value, &e.input)[0][:len(wdl)]
	maxLogit := int32(slices.Max(logits))
	var sum int64
	for i, logit := range logits {
		wdl[i] = nn.Exp(int32(logit) - maxLogit)
		sum += int64(wdl[i])
	}
	for i := range wdl {
		wdl[i] = int32(int64(wdl[i]) * nn.ExpScale / sum)
	}
	if !d.rules.Allied(s, d.War.Turn()) {
		wdl[Win], wdl[Loss] = wdl[Loss], wdl[Win]
	}
	return wdl
}

// EvaluateMove returns the probable result for the side of seat s after a move, and leaves d unchanged. To save time
// it does not update the seats' beliefs with the move.
func (e *Evaluator) EvaluateMove(d *Determinization, move fourstate.Move, s seat) WDL {
	board, war := d.Board, d.War
	d.apply(d.War.PlayListed(move))
	wdl := e.Evaluate(d, s)
	d.Board, d.War = board, war
	return wdl
}

// EvaluateLayouts returns the probable result for seat 0 before the first move, without computing any seat's belief.
// It returns zeros if a layout is illegal.
func (e *Evaluator) EvaluateLayouts(rules fourstate.Rules, layouts [4]fourstate.Layout) WDL {
	d, err := deploy(rules, layouts)
	if err != nil {
		return WDL{}
	}
	return e.Evaluate(d, 0)
}
