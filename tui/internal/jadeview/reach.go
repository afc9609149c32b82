package jadeview

import (
	"slices"

	"jadewar/internal/game/hex"
	"jadewar/jade"
	"jadewar/jade/bot"
)

// blocked is the count for a way across that the other colour has cut.
const blocked = 1 << 20

// needs is how many more stones a colour must have to join top and bottom, left and right, and all four sides.
type needs struct{ down, across, all int }

// A costGrid holds a number of stones for each cell.
type costGrid [jade.MaxSide][jade.MaxSide]int32

// needsOf finds the cheapest tree from each cell to each set of sides, by the Dreyfus-Wagner algorithm.
func needsOf(game *jade.Game, stone jade.Stone) needs {
	size := game.Rules().Size
	var costs costGrid
	for c := range size.Cells() {
		switch game.At(c) {
		case jade.Empty:
			costs[c.Row][c.Col] = 1
		case stone.Other():
			costs[c.Row][c.Col] = blocked
		}
	}
	var trees [hex.AllSides + 1]costGrid
	var cheapest [hex.AllSides + 1]int
	for sides := jade.Sides(1); sides <= hex.AllSides; sides++ {
		for c := range size.Cells() {
			cost := costs[c.Row][c.Col]
			best := int32(blocked)
			if hex.SidesOf(size, c).Has(sides) {
				best = cost
			}
			for part := (sides - 1) & sides; part > 0; part = (part - 1) & sides {
				best = min(best, trees[part][c.Row][c.Col]+trees[sides^part][c.Row][c.Col]-cost)
			}
			trees[sides][c.Row][c.Col] = best
		}
		cheapest[sides] = relax(size, &trees[sides], &costs)
	}
	return needs{down: cheapest[hex.TopAndBottom], across: cheapest[hex.LeftAndRight], all: cheapest[hex.AllSides]}
}

// relax extends the trees to neighbouring cells until none gets cheaper, and returns the cost of the cheapest.
func relax(size jade.Size, trees, costs *costGrid) int {
	cheapest := int32(blocked)
	for queue := slices.Collect(size.Cells()); len(queue) > 0; queue = queue[1:] {
		here := trees[queue[0].Row][queue[0].Col]
		cheapest = min(cheapest, here)
		for _, step := range hex.Steps {
			next := hex.Add(queue[0], step)
			if size.Has(next) && here+costs[next.Row][next.Col] < trees[next.Row][next.Col] {
				trees[next.Row][next.Col] = here + costs[next.Row][next.Col]
				queue = append(queue, next)
			}
		}
	}
	return int(cheapest)
}

// reachedSides returns, for each colour, the sides that any of its stones touch.
// In a won game it returns only the sides that made the win.
func reachedSides(game *jade.Game) (reached [3]jade.Sides) {
	if chains := game.WinningChains(); chains != nil {
		for _, chain := range chains {
			reached[chain.Stone] = winningSides(game)
		}
		return reached
	}
	for _, move := range game.Moves() {
		reached[move.Stone] |= hex.SidesOf(game.Rules().Size, move.Cell)
	}
	return reached
}

func winningSides(game *jade.Game) jade.Sides {
	if winner, _ := game.Winner(); winner == jade.Cross {
		return hex.AllSides
	}
	for _, chain := range game.WinningChains() {
		if !chain.Sides.Has(hex.TopAndBottom) {
			return hex.LeftAndRight
		}
	}
	return hex.TopAndBottom
}

// handsOver reports whether a move loses at once, or lets the opponent win with their next move.
func handsOver(game *jade.Game, move jade.Move) bool {
	after := game.Clone()
	if after.Play(move) != nil {
		return false
	}
	if winner, over := after.Winner(); over {
		return winner != game.Turn()
	}
	return len(bot.WinningMoves(after, 1)) > 0
}
