package bot

import "jadewar/jade"

// A Reason says what a move is for, in a way that a few words can tell.
type Reason int

// The reasons.
const (
	// TakesGround is a move away from other stones.
	TakesGround Reason = iota
	// Lengthens adds to a chain of its colour, or lies a bridge away from one.
	Lengthens
	// Cuts stands in the way of the other colour's stones.
	Cuts
	// StopsThreat takes the cell on which the opponent could win at once.
	StopsThreat
	// OnlySafe is the one move that does not hand over a win in one, when none is threatened yet.
	OnlySafe
	// WinsAtOnce ends the game.
	WinsAtOnce
	// ForcesWin is proved to win, whatever the opponent does.
	ForcesWin
	// HoldsOut is a move in a game that is proved lost. The first leaves the opponent most to get wrong.
	HoldsOut
	// Loses is proved to lose, in a game that is not.
	Loses
)

// shape tells what m does from the stones round it. One that touches counts for two a bridge away.
func shape(g *jade.Game, m jade.Move) Reason {
	ring := [...]jade.Cell{{Row: -1}, {Row: -1, Col: 1}, {Col: 1}, {Row: 1}, {Row: 1, Col: -1}, {Col: -1}}
	at := func(a, b jade.Cell) jade.Stone {
		return g.At(jade.Cell{Row: m.Cell.Row + a.Row + b.Row, Col: m.Cell.Col + a.Col + b.Col})
	}
	var near [3]int // by stone
	for i, step := range ring {
		next := ring[(i+1)%len(ring)]
		switch one, other := at(step, jade.Cell{}), at(next, jade.Cell{}); {
		case one == jade.Empty && other == jade.Empty:
			near[at(step, next)]++
		case one != other:
			near[one] += 2
		}
	}
	switch own, other := near[m.Stone], near[m.Stone.Other()]; {
	case other > own:
		return Cuts
	case own > 0:
		return Lengthens
	}
	return TakesGround
}
