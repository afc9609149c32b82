package bot

import (
	"math/rand/v2"
	"slices"

	"jadewar/jade"
)

// A Level is how well a Player plays.
type Level int

// The levels. Each takes a win in one.
const (
	// Easy looks at a few cells near the last stone, and overlooks threats.
	Easy Level = iota
	// Normal thinks briefly, and never hands over a win in one if it has a choice.
	Normal
	// Hard thinks for all its time on every core, and plays endings perfectly.
	Hard
)

const (
	easySims   = 4
	normalSims = 8
	easyCells  = 4 // how many cells Easy looks at
	easyDrift  = 4 // how many steps further than the nearest it may look
)

// sims returns the most simulations that the level makes against the clock.
func (l Level) sims() int {
	switch l {
	case Easy:
		return easySims
	case Normal:
		return normalSims
	default:
		return unlimited
	}
}

// choices returns the moves that the level thinks about. There is always one.
func (l Level) choices(g *jade.Game, rng *rand.Rand) []jade.Move {
	if l != Easy {
		if safe := slices.Collect(newTactics(g).safeMoves); len(safe) > 0 {
			return safe
		}
	}
	moves := withoutSuicides(g)
	if l == Easy {
		return glance(g, moves, rng)
	}
	return moves
}

// withoutSuicides returns the legal moves that do not end the game, or them all if none is left.
func withoutSuicides(g *jade.Game) []jade.Move {
	trial := g.Clone()
	moves := slices.DeleteFunc(g.Legal(), func(m jade.Move) bool {
		play(trial, m)
		defer trial.Undo()
		_, over := trial.Winner()
		return over
	})
	if len(moves) == 0 {
		return g.Legal()
	}
	return moves
}

// glance keeps a few of the moves, from around the last stone or else the centre.
func glance(g *jade.Game, moves []jade.Move, rng *rand.Rand) []jade.Move {
	size := g.Rules().Size
	focus := jade.Cell{Row: size.Rows / 2, Col: size.Cols / 2}
	if played := g.Moves(); len(played) > 0 {
		focus = played[len(played)-1].Cell
	}
	remoteness := map[jade.Cell]int{}
	for c := range size.Cells() {
		remoteness[c] = distance(focus, c)*size.Cols + rng.IntN(easyDrift*size.Cols)
	}
	slices.SortStableFunc(moves, func(a, b jade.Move) int { return remoteness[a.Cell] - remoteness[b.Cell] })
	return moves[:min(len(moves), 2*easyCells)]
}

func distance(a, b jade.Cell) int {
	down, across := a.Row-b.Row, a.Col-b.Col
	return max(down, -down, across, -across, down+across, -down-across)
}
