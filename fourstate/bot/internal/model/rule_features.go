package model

import "jadewar/fourstate/bot/internal/nn"

// TrainingQuietLimit is the number of moves without a fight after which training counts a war as drawn.
const TrainingQuietLimit = 100

// ruleSchema has the features that all nets share. They describe the rules and how far the war has gone.
type ruleSchema struct {
	ruleSet     nn.Block // classic or modern, for four players or two
	visibility  nn.Block // whose pieces a player may see
	moveCount   nn.Block
	movesToDraw nn.Block
}

func newRuleSchema(s *nn.Schema) ruleSchema {
	return ruleSchema{
		ruleSet:     s.Block(4),
		visibility:  s.Block(3),
		moveCount:   s.Block(countBuckets),
		movesToDraw: s.Block(13),
	}
}

func (f *ruleSchema) encode(in *nn.Input, b *Board) {
	const movesPerBucket = 6
	house := b.rules.House
	in.OneHot(f.ruleSet, b2i(b.rules.Modern)+2*b2i(b.rules.Two))
	in.OneHot(f.visibility, b2i(house.AlliesSee && !b.rules.Two)+2*b2i(house.Open))
	in.OneHot(f.moveCount, countBucket(b.moveCount))
	in.OneHot(f.movesToDraw, b.movesToDraw()/movesPerBucket)
}

// movesToDraw returns how many more moves without a fight would draw the war. If the rules have no limit, it counts
// towards the limit that the nets were trained with, but stops short of zero because the draw will not come.
func (b *Board) movesToDraw() int {
	const minWithoutLimit = 12
	if limit := b.rules.QuietLimit(); limit > 0 {
		return max(limit-b.quietMoves, 0)
	}
	return max(TrainingQuietLimit-b.quietMoves, minWithoutLimit)
}
