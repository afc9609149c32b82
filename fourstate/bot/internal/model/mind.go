package model

import (
	"slices"

	"jadewar/fourstate"
	"jadewar/fourstate/bot/internal/nn"
)

// A Mind runs the nets. Each goroutine needs its own.
type Mind struct {
	*Nets
	nn.Runner
	input  nn.Input
	asked  []ID
	survey survey
	moves  []fourstate.Move
	logits []int32
}

// Look lists the viewer's moves for [Mind.Logits].
func (m *Mind) Look(b *Board, f *Belief) []fourstate.Move {
	m.reweigh(b, f)
	m.survey.read(b, f)
	m.moves = m.survey.describe(&m.input, m.moves[:0])
	return m.moves
}

// Input returns what the nets were last shown.
func (m *Mind) Input() *nn.Input { return &m.input }

// Logits returns how much a policy likes each move that was last looked at, as the logarithm
// of its odds against the favourite's. They last until the next call.
func (m *Mind) Logits(policy *nn.Net) []int32 {
	m.logits = m.logits[:0]
	outputs := m.Run(policy, &m.input)
	for i := range outputs {
		m.logits = append(m.logits, int32(outputs[i][0]))
	}
	if len(outputs) > 0 {
		top := slices.Max(m.logits)
		for i := range m.logits {
			m.logits[i] -= top
		}
	}
	return m.logits
}

// Choose draws a move by the odds of its logit raised to a power, given in quarters. The same
// luck favours the same moves in a position that is a little different.
func Choose(moves []fourstate.Move, logits []int32, quarters int32, luck uint64) int {
	best, top := 0, int32(-1<<31)
	for i, m := range moves {
		if score := logits[i]*quarters/4 + gumbel(luck^(uint64(m.From)<<8|uint64(m.To))); score > top {
			best, top = i, score
		}
	}
	return best
}

// Chances are those of a win, a draw and a loss, out of [nn.ExpOne].
type Chances [3]int32

// The results, as places in [Chances].
const (
	Win = iota
	Draw
	Loss
)

// Score counts a draw as half a win.
func (c Chances) Score() int32 { return c[Win] + c[Draw]/2 }

// Value returns the chances of a seat's side.
func (m *Mind) Value(w *World, s seat) (c Chances) {
	switch {
	case w.War.Won(s):
		return Chances{Win: nn.ExpOne}
	case w.War.Draw() != fourstate.NoCause:
		return Chances{Draw: nn.ExpOne}
	case w.War.Over():
		return Chances{Loss: nn.ExpOne}
	}
	w.describe(&m.input)
	logits := m.Run(m.Judge, &m.input)[0][:len(c)]
	top, sum := int32(slices.Max(logits)), int64(0)
	for i, logit := range logits {
		c[i] = nn.Exp(int32(logit) - top)
		sum += int64(c[i])
	}
	for i := range c {
		c[i] = int32(int64(c[i]) * nn.ExpOne / sum)
	}
	if !w.rules.Allied(s, w.War.Turn()) {
		c[Win], c[Loss] = c[Loss], c[Win]
	}
	return c
}

// ValueAfter returns the chances of a seat's side after a move, before anyone has drawn conclusions from it. It leaves w as it was.
func (m *Mind) ValueAfter(w *World, move fourstate.Move, s seat) Chances {
	board, war := w.Board, w.War
	w.apply(w.War.PlayListed(move))
	c := m.Value(w, s)
	w.Board, w.War = board, war
	return c
}
