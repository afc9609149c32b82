package bot

import (
	"math/rand/v2"
	"slices"

	"jadewar/jade"
)

// A Level is how well a Player plays.
type Level int

// The levels. Every level plays a move that wins at once, if there is one.
const (
	// Easy considers only a few cells near the last stone, so it overlooks threats elsewhere.
	Easy Level = iota
	// Normal searches briefly, and never allows the opponent a win in one move if it can avoid that.
	Normal
	// Hard searches for all its time on every core, and plays endings perfectly.
	Hard
)

const (
	easySims   = 4
	normalSims = 8
	// easyMoves is the number of moves that Easy considers: both colours on about four cells.
	easyMoves = 8
	// easyNoise bounds the random distance, in cells, that Easy adds when it ranks cells by their distance.
	easyNoise = 4
)

// maxSims returns the number of simulations at which the level stops, even if it has time left.
func (l Level) maxSims() int {
	switch l {
	case Easy:
		return easySims
	case Normal:
		return normalSims
	default:
		return unlimitedSims
	}
}

// candidateMoves returns the moves that the level searches in an unfinished game. There is always at least one.
func (l Level) candidateMoves(g *jade.Game, rng *rand.Rand) []jade.Move {
	if l == Easy {
		return nearLastStone(g, nonSuicidalMoves(g), rng)
	}
	if safe := slices.Collect(newTactics(g).safeMoves); len(safe) > 0 {
		return safe
	}
	return nonSuicidalMoves(g)
}

// nonSuicidalMoves returns the legal moves that do not end the game, or all the legal moves if every one does. It is
// for positions without a win in one, where a move that ends the game completes the opponent's win.
func nonSuicidalMoves(g *jade.Game) []jade.Move {
	trial := g.Clone()
	moves := slices.DeleteFunc(g.Legal(), func(m jade.Move) bool {
		mustPlay(trial, m)
		defer trial.Undo()
		_, over := trial.Winner()
		return over
	})
	if len(moves) == 0 {
		return g.Legal()
	}
	return moves
}

// nearLastStone picks a few of the moves at random, favouring those near the last stone. On an empty board it favours
// the centre.
func nearLastStone(g *jade.Game, moves []jade.Move, rng *rand.Rand) []jade.Move {
	size := g.Rules().Size
	focus := jade.Cell{Row: size.Rows / 2, Col: size.Cols / 2}
	if played := g.Moves(); len(played) > 0 {
		focus = played[len(played)-1].Cell
	}
	// Distances are scaled up so that the noise can be a fraction of a cell.
	scale := size.Cols
	noisyDistance := map[jade.Cell]int{}
	for c := range size.Cells() {
		noisyDistance[c] = hexDistance(focus, c)*scale + rng.IntN(easyNoise*scale)
	}
	slices.SortStableFunc(moves, func(a, b jade.Move) int { return noisyDistance[a.Cell] - noisyDistance[b.Cell] })
	return moves[:min(len(moves), easyMoves)]
}

// hexDistance returns the number of steps between two cells.
func hexDistance(a, b jade.Cell) int {
	down, across := a.Row-b.Row, a.Col-b.Col
	return max(down, -down, across, -across, down+across, -down-across)
}
