package main

import (
	"math/rand/v2"

	"jadewar/jade"
	"jadewar/jade/bot"
)

// randomRules returns the rules of a game of self-play. Cross starts three games in four, as it does by default.
func randomRules(rng *rand.Rand) jade.Rules {
	rules := jade.Rules{Size: randomSize(rng), First: jade.Cross}
	if rng.IntN(4) == 0 {
		rules.First = jade.Parallel
	}
	return rules
}

// randomSize favours the boards that people play on. No board has more rows than columns, because the network sees a
// board and its transpose as the same.
func randomSize(rng *rand.Rand) jade.Size {
	// These are the percentages of the games. The rest are on any shape at all.
	const fairShare, defaultShare, measuredShare, smallShare = 30, 8, 45, 12
	const maxSmallRows, maxSmallCols, maxRows, maxCols = 6, 9, 16, 22
	draw := rng.IntN(100)
	switch {
	case draw < fairShare:
		return jade.Size{Rows: 8, Cols: 11}
	case draw < fairShare+defaultShare:
		return jade.DefaultSize()
	case draw < fairShare+defaultShare+measuredShare:
		for {
			size := randomSizeUpTo(maxRows, maxCols, rng)
			if _, measured := bot.Lean(size); measured {
				return size
			}
		}
	case draw < fairShare+defaultShare+measuredShare+smallShare:
		return randomSizeUpTo(maxSmallRows, maxSmallCols, rng)
	}
	return randomSizeUpTo(maxRows, maxCols, rng)
}

func randomSizeUpTo(maxRows, maxCols int, rng *rand.Rand) jade.Size {
	rows := jade.MinSide + rng.IntN(maxRows-jade.MinSide+1)
	return jade.Size{Rows: rows, Cols: rows + rng.IntN(maxCols-rows+1)}
}

// playOpening plays up to two random moves, and then a random number of moves that keep the game close. A lopsided
// game teaches little, because most of its moves lead to the same result. The opening yields no samples.
func (p *selfPlayer) playOpening() {
	const (
		maxRandomMoves = 2
		cellsPerMove   = 5 // The opening fills at most one cell in this many.
		// Each move is chosen among this many from the policy, and this many drawn uniformly.
		policyMoves, uniformMoves = 4, 2
	)
	for range p.rng.IntN(maxRandomMoves + 1) {
		legal := p.game.Legal()
		p.play(p.grid.Pack(legal[p.rng.IntN(len(legal))]))
	}
	for range p.rng.IntN(len(p.grid.Cells)/cellsPerMove + 1) {
		if p.isOver() {
			return
		}
		edges := p.search(policyMoves, uniformMoves, policyMoves+uniformMoves)
		p.play(closestToEven(edges).Move)
	}
}
