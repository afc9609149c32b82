package jadeview

import (
	"math/bits"
	"slices"

	"jadewar/jade"
	"jadewar/jade/bot"
	"jadewar/tui/internal/boardui"
)

// blocked is the count for a way across that the other colour has cut.
const blocked = 1 << 20

// needs is how many more stones a colour must have to join top and bottom, left and right, and all four sides.
type needs struct{ down, across, all int }

var neighbours = [...]jade.Cell{{Row: -1}, {Row: -1, Col: 1}, {Col: -1}, {Col: 1}, {Row: 1, Col: -1}, {Row: 1}}

// needsOf finds the cheapest tree to each set of sides from each cell, as Dreyfus and Wagner do.
func needsOf(game *jade.Game, stone jade.Stone) needs {
	const allSides = jade.Top | jade.Bottom | jade.Left | jade.Right
	size := game.Rules().Size
	cost := func(c jade.Cell) int {
		return boardui.Pick(game.At(c) == stone, 0, boardui.Pick(game.At(c) == jade.Empty, 1, blocked))
	}
	var trees [allSides + 1][jade.MaxSide][jade.MaxSide]int32
	var least [allSides + 1]int
	for sides := jade.Sides(1); sides <= allSides; sides++ {
		tree := &trees[sides]
		var queue []jade.Cell
		for c := range size.Cells() {
			best := boardui.Pick(sidesOf(size, c).Has(sides), cost(c), blocked)
			for part := (sides - 1) & sides; part > 0; part = (part - 1) & sides {
				best = min(best, int(trees[part][c.Row][c.Col]+trees[sides^part][c.Row][c.Col])-cost(c))
			}
			tree[c.Row][c.Col], queue = int32(best), append(queue, c)
		}
		least[sides] = blocked
		for ; len(queue) > 0; queue = queue[1:] {
			c := queue[0]
			here := int(tree[c.Row][c.Col])
			least[sides] = min(least[sides], here)
			for _, step := range neighbours {
				if next := (jade.Cell{Row: c.Row + step.Row, Col: c.Col + step.Col}); size.Has(next) &&
					here+cost(next) < int(tree[next.Row][next.Col]) {
					tree[next.Row][next.Col], queue = int32(here+cost(next)), append(queue, next)
				}
			}
		}
	}
	return needs{least[jade.Top|jade.Bottom], least[jade.Left|jade.Right], least[allSides]}
}

func sidesOf(size jade.Size, c jade.Cell) jade.Sides {
	return boardui.Pick(c.Row == 0, jade.Top, 0) | boardui.Pick(c.Row == size.Rows-1, jade.Bottom, 0) |
		boardui.Pick(c.Col == 0, jade.Left, 0) | boardui.Pick(c.Col == size.Cols-1, jade.Right, 0)
}

// reachedSides returns, by stone, the sides that its best chain touches: the one that
// touches most, and then the longest. In a won game they are just the sides that count.
func reachedSides(game *jade.Game) (reached [3]jade.Sides) {
	if chains := game.WinningChains(); chains != nil {
		for _, chain := range chains {
			reached[chain.Stone] = winningSides(game)
		}
		return reached
	}
	var best [3]int
	for _, move := range game.Moves() {
		if sidesOf(game.Rules().Size, move.Cell) == 0 {
			continue
		}
		chain := game.ChainAt(move.Cell)
		if worth := bits.OnesCount8(uint8(chain.Sides))<<16 + len(chain.Cells); worth > best[chain.Stone] {
			best[chain.Stone], reached[chain.Stone] = worth, chain.Sides
		}
	}
	return reached
}

func winningSides(game *jade.Game) jade.Sides {
	const down, across = jade.Top | jade.Bottom, jade.Left | jade.Right
	chains := game.WinningChains()
	if winner, _ := game.Winner(); winner == jade.Cross {
		return down | across
	}
	return boardui.Pick(
		slices.ContainsFunc(chains, func(c jade.Chain) bool { return !c.Sides.Has(down) }),
		across,
		down,
	)
}

// handsOver reports whether a move loses at once, or lets the opponent win with their next.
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
