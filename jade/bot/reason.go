package bot

import "jadewar/jade"

// A Reason is the purpose of a move, which can be shown to a player in a few words.
type Reason int

// The reasons that an analysis can give.
const (
	// TakesGround means that the move is away from other stones.
	TakesGround Reason = iota
	// Lengthens means that the move adds to a chain of its colour, or forms a bridge with one.
	Lengthens
	// Cuts means that the move blocks stones of the other colour.
	Cuts
	// StopsThreat means that the move takes the cell on which the opponent could win at once.
	StopsThreat
	// OnlySafe means that no win is threatened yet, but every other move allows the opponent a win in one.
	OnlySafe
	// WinsAtOnce means that the move ends the game with a win.
	WinsAtOnce
	// ForcesWin means that the move is proved to win, whatever the opponent does.
	ForcesWin
	// HoldsOut means that the position is proved lost. The first such move in an analysis leaves the opponent the most
	// chances to go wrong.
	HoldsOut
	// Loses means that the move is proved to lose, although the position is not lost.
	Loses
)

// neighbourOffsets lists the six neighbours of a cell in clockwise order.
var neighbourOffsets = [...]jade.Cell{{Row: -1}, {Row: -1, Col: 1}, {Col: 1}, {Row: 1}, {Row: 1, Col: -1}, {Col: -1}}

// positionalReason explains a quiet move by which colour has more stones around it. A stone that touches the move's
// cell counts twice as much as one that is a bridge away, with two empty cells in between.
func positionalReason(g *jade.Game, m jade.Move) Reason {
	const touchingScore, bridgeScore = 2, 1
	add := func(c, offset jade.Cell) jade.Cell {
		return jade.Cell{Row: c.Row + offset.Row, Col: c.Col + offset.Col}
	}
	var scores [jade.O + 1]int // indexed by jade.Stone
	for i, offset := range neighbourOffsets {
		nextOffset := neighbourOffsets[(i+1)%len(neighbourOffsets)]
		neighbour := add(m.Cell, offset)
		stone, nextStone := g.At(neighbour), g.At(add(m.Cell, nextOffset))
		switch {
		case stone == jade.Empty && nextStone == jade.Empty:
			// The cell beyond two empty neighbours is a bridge away from the move's cell.
			scores[g.At(add(neighbour, nextOffset))] += bridgeScore
		case stone != nextStone: // A run of neighbours of one colour is counted once, at its end.
			scores[stone] += touchingScore
		}
	}
	own, other := scores[m.Stone], scores[m.Stone.Other()]
	switch {
	case other > own:
		return Cuts
	case own > 0:
		return Lengthens
	}
	return TakesGround
}
