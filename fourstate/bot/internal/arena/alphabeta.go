package arena

import (
	"math/rand/v2"
	"sync"

	"jadewar/fourstate"
	"jadewar/fourstate/bot"
	"jadewar/fourstate/bot/internal/model"
)

// AlphaBeta draws some armies from the bot's odds, and searches each as if it were face up: every
// move to a depth, and then a round of fights. It counts pieces, and how near they are to the enemy's COLOURS.
func AlphaBeta(nets *model.Nets, armies, depth int, rng *rand.Rand) Mover {
	mind := &model.Mind{Nets: nets}
	return func(s bot.Situation) (fourstate.Move, error) {
		dealer, totals := mind.Read(s.View, s.History, s.Layouts).Dealer(rng), map[fourstate.Move]int{}
		for range armies {
			war := &dealer.Deal().War
			tree := newTree(war)
			for _, m := range s.View.Legal() {
				totals[m] += tree.after(war, m, depth, -decisive, decisive)
			}
		}
		return best(s.View, rng, func(m fourstate.Move) int { return totals[m] }), nil
	}
}

const (
	decisive    = 1 << 20
	fightsAfter = 3
)

var prices = [fourstate.Hidden]int{0, 170, 60, 90, 140, 210, 320, 480, 720, 1000, 200, 500, 4000}

// stepsTo holds the steps from each point to each other, on an empty map.
var stepsTo = sync.OnceValue(func() (all *[fourstate.Points][fourstate.Points]int) {
	all = new([fourstate.Points][fourstate.Points]int)
	for goal := range all {
		all[goal] = distances(func(p fourstate.Point) bool { return int(p) == goal }, func(fourstate.Point) bool { return true })
	}
	return all
})

// A tree holds what it is worth to each seat to have a piece on each point.
type tree struct{ nearness [4][fourstate.Points]int }

func newTree(war *fourstate.War) *tree {
	t := new(tree)
	for colours := range fourstate.Point(fourstate.Points) {
		for s := range fourstate.Seat(4) {
			if piece := war.At(colours); piece.Kind == fourstate.Colours && !war.Rules().Allied(s, piece.Seat) {
				for p, steps := range &stepsTo()[colours] {
					t.nearness[s][p] = max(t.nearness[s][p], 400/(steps+2))
				}
			}
		}
	}
	return t
}

func (t *tree) price(piece fourstate.Piece, p fourstate.Point) int {
	if !piece.Kind.Movable() || p.Terrain() == fourstate.BaseDepot {
		return prices[piece.Kind]
	}
	return prices[piece.Kind] + t.nearness[piece.Seat][p]
}

// after returns what the mover's side gains by a move and the best play after it.
func (t *tree) after(before *fourstate.War, m fourstate.Move, depth, alpha, beta int) int {
	war, mover := *before, before.At(m.From)
	outcome := war.PlayListed(m).Outcome
	gain := -t.price(mover, m.From)
	if war.At(m.To) == mover && (m.To.Terrain() != fourstate.BaseDepot || outcome != fourstate.Moves) {
		gain += t.price(mover, m.To)
	}
	if outcome == fourstate.Wins || outcome == fourstate.Both {
		gain += t.price(before.At(m.To), m.To)
	}
	if war.Rules().Allied(mover.Seat, war.Turn()) {
		return gain + t.best(&war, depth-1, alpha-gain, beta-gain)
	}
	return gain - t.best(&war, depth-1, gain-beta, gain-alpha)
}

func (t *tree) best(war *fourstate.War, depth, alpha, beta int) int {
	if depth <= 0 {
		alpha = max(alpha, 0) // The mover need not fight.
	}
	if war.Over() || depth <= -fightsAfter || war.Stuck() {
		return 0
	}
	if alpha >= beta {
		return alpha
	}
	var room [2 * fourstate.Points]fourstate.Move
	moves := war.AppendLegal(room[:0])
	for _, fights := range [...]bool{true, false} {
		if !fights && depth <= 0 {
			break
		}
		for _, m := range moves {
			target := war.At(m.To).Kind
			if fights != (target != fourstate.None) || depth <= 0 && war.Rules().Fight(war.At(m.From).Kind, target) == fourstate.Loses {
				continue
			}
			if alpha = max(alpha, t.after(war, m, depth, alpha, beta)); alpha >= beta {
				return alpha
			}
		}
	}
	return alpha
}
