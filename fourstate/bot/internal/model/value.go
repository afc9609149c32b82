package model

import (
	"slices"

	"jadewar/fourstate"
	"jadewar/fourstate/bot/internal/nn"
)

// This file turns the outputs of the value net into an evaluation.
//
// The net is run four times on a position, once from the point of view of each seat, and the results are averaged. The
// same weights therefore evaluate an army whoever is on turn, which keeps the value steady over a quiet move.

// The outputs of the value net for one seat. The first three are logits, and are also the indexes of a [WDL].
const (
	Win = iota
	Draw
	Loss
	// LeadChange is how much the material lead of the seat's side will grow in the next few rounds.
	LeadChange
	// Defeat is the logit of the seat's being defeated in the next few rounds. It is only a training target, which
	// makes the net learn what a dangerous raid looks like.
	Defeat
)

// The terms of [Evaluation.Utility], in hundredths of a win.
const (
	// DrawPercent is less than a half, because both sides would otherwise learn to avoid all fights.
	DrawPercent = 40
	// LeadPercent makes a side capture COLOURS and pieces sooner rather than later, even when the result is no longer
	// in doubt.
	LeadPercent = 25
)

// WDL holds the probabilities of a win, a draw and a loss, in units of [nn.ExpScale].
type WDL [3]int32

// An Evaluation is the probable future of one side.
type Evaluation struct {
	WDL WDL
	// Lead is the side's expected lead in material over the next few rounds, as a share of all the material. It is in
	// units of nn.ExpScale, and runs from -1 after a loss to 1 after a win.
	Lead int32
}

// ExpectedScore returns the expected score, in which a draw counts as half a win.
func (v Evaluation) ExpectedScore() int32 { return v.WDL[Win] + v.WDL[Draw]/2 }

// Utility returns what both training and the search try to maximise, in units of nn.ExpScale.
func (v Evaluation) Utility() int32 {
	return v.WDL[Win] + (DrawPercent*v.WDL[Draw]+LeadPercent*v.Lead)/100
}

// Opposite returns the evaluation for the other side.
func (v Evaluation) Opposite() Evaluation {
	return Evaluation{WDL: WDL{Win: v.WDL[Loss], Draw: v.WDL[Draw], Loss: v.WDL[Win]}, Lead: -v.Lead}
}

// Evaluate returns the evaluation for the side of seat s. It runs the value net unless the war is over.
func (e *Evaluator) Evaluate(d *Determinization, s seat) Evaluation {
	switch {
	case d.War.Won(s):
		return Evaluation{WDL: WDL{Win: nn.ExpScale}, Lead: nn.ExpScale}
	case d.War.Draw() != fourstate.NoCause:
		return Evaluation{WDL: WDL{Draw: nn.ExpScale}}
	case d.War.Over():
		return Evaluation{WDL: WDL{Loss: nn.ExpScale}, Lead: -nn.ExpScale}
	}
	d.encode(&e.input)
	var logits [len(WDL{})]int32
	var leadChange int32
	outputs := e.runner.Run(e.Nets.Value, &e.input)
	for role := range outputs {
		out := &outputs[role]
		win, loss, change := int32(out[Win]), int32(out[Loss]), int32(out[LeadChange])
		if isEnemy(role) {
			win, loss, change = loss, win, -change
		}
		logits[Win] += win
		logits[Draw] += int32(out[Draw])
		logits[Loss] += loss
		leadChange += change
	}
	for i := range logits {
		logits[i] /= roleCount
	}
	lead := d.MaterialLead(d.War.Turn()) + leadChange*(nn.ExpScale/nn.One)/roleCount
	v := Evaluation{WDL: softmax(logits), Lead: min(max(lead, -nn.ExpScale), nn.ExpScale)}
	if !d.rules.Allied(s, d.War.Turn()) {
		return v.Opposite()
	}
	return v
}

func softmax(logits [len(WDL{})]int32) (wdl WDL) {
	maxLogit := slices.Max(logits[:])
	var sum int64
	for i, logit := range logits {
		wdl[i] = nn.Exp(logit - maxLogit)
		sum += int64(wdl[i])
	}
	for i := range wdl {
		wdl[i] = int32(int64(wdl[i]) * nn.ExpScale / sum)
	}
	return wdl
}

// MaterialLead returns the difference between the material of a seat's side and that of its enemies, as a share of
// their total, in units of nn.ExpScale.
func (d *Determinization) MaterialLead(s seat) int32 {
	sum := func(points pointSet) (total int32) {
		for p := range points.All {
			total += material[d.kindAt(p)]
		}
		return total
	}
	friends, enemies := d.sides(s)
	ours, theirs := sum(friends), sum(enemies)
	return (ours - theirs) * nn.ExpScale / (ours + theirs + 1)
}

// EvaluateMove returns the evaluation for the side of seat s after a move, and leaves d unchanged. To save time it does
// not update the seats' beliefs with the move.
func (e *Evaluator) EvaluateMove(d *Determinization, move fourstate.Move, s seat) Evaluation {
	board, war := d.Board, d.War
	d.apply(d.War.PlayListed(move))
	v := e.Evaluate(d, s)
	d.Board, d.War = board, war
	return v
}
