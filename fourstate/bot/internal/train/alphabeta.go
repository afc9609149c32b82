package main

import (
	"math/rand/v2"
	"sync"

	"jadewar/fourstate"
	"jadewar/fourstate/bot"
	"jadewar/fourstate/bot/internal/model"
	"jadewar/internal/arena/wargame"
)

// This file has a training opponent whose style is unlike that of the nets. It samples one determinization, and treats
// it as a game of perfect information. It tries every move, followed by a quiescence search with alpha-beta pruning
// that considers only fights. It evaluates material, and how near the pieces are to the enemy's COLOURS.

const (
	infinity        = 1 << 20
	quiescenceDepth = 3
	// nearnessWeight, divided by two more than a piece's distance from the enemy's COLOURS, is added to its value.
	nearnessWeight = 400
)

var pieceValues = [fourstate.Hidden]int{
	fourstate.Sapper: 170, fourstate.Lieutenant: 60, fourstate.Captain: 90, fourstate.Major: 140,
	fourstate.Colonel: 210, fourstate.Brigadier: 320, fourstate.MajorGeneral: 480,
	fourstate.General: 720, fourstate.Marshal: 1000,
	fourstate.Mine: 200, fourstate.Bomb: 500, fourstate.Colours: 4000,
}

func alphaBetaMover(nets *model.Nets, rng *rand.Rand) wargame.Mover {
	evaluator := &model.Evaluator{Nets: nets}
	return func(s bot.Situation) (fourstate.Move, error) {
		war := &evaluator.NewPosition(s.View, s.History, s.Layouts).NewSampler(rng).Sample().War
		search := newAlphaBeta(war)
		return wargame.BestMove(s.View, rng, func(m fourstate.Move) int {
			return search.moveGain(war, m, quiescenceDepth, -infinity, infinity)
		}), nil
	}
}

// emptyMapDistances returns the number of links between every two points.
var emptyMapDistances = sync.OnceValue(func() *[fourstate.Points][fourstate.Points]int {
	all := new([fourstate.Points][fourstate.Points]int)
	for goal := range fourstate.Point(fourstate.Points) {
		isGoal := func(p fourstate.Point) bool { return p == goal }
		all[goal] = wargame.Distances(isGoal, func(fourstate.Point) bool { return true })
	}
	return all
})

// An alphaBeta searches one determinization.
type alphaBeta struct {
	nearness [4][fourstate.Points]int // the bonus for a seat's piece on each point
}

func newAlphaBeta(war *fourstate.War) *alphaBeta {
	a := new(alphaBeta)
	for at := range fourstate.Point(fourstate.Points) {
		piece := war.At(at)
		for seat := range fourstate.Seat(4) {
			if piece.Kind != fourstate.Colours || war.Rules().Allied(seat, piece.Seat) {
				continue
			}
			for p, distance := range &emptyMapDistances()[at] {
				a.nearness[seat][p] = max(a.nearness[seat][p], nearnessWeight/(distance+2))
			}
		}
	}
	return a
}

func (a *alphaBeta) pieceValue(piece fourstate.Piece, p fourstate.Point) int {
	if !piece.Kind.Movable() || p.Terrain() == fourstate.BaseDepot {
		return pieceValues[piece.Kind]
	}
	return pieceValues[piece.Kind] + a.nearness[piece.Seat][p]
}

// moveGain returns what the mover's side gains from a move and from up to depth fights after it.
func (a *alphaBeta) moveGain(before *fourstate.War, m fourstate.Move, depth, alpha, beta int) int {
	mover := before.At(m.From)
	after := *before
	outcome := after.PlayListed(m).Outcome
	gain := -a.pieceValue(mover, m.From)
	// A piece that enters an empty base-depot counts as lost.
	if after.At(m.To) == mover && (m.To.Terrain() != fourstate.BaseDepot || outcome != fourstate.Moves) {
		gain += a.pieceValue(mover, m.To)
	}
	if outcome == fourstate.Wins || outcome == fourstate.Both {
		gain += a.pieceValue(before.At(m.To), m.To)
	}
	// The same side may be on turn again, if the enemy between its two seats has been defeated.
	if after.Rules().Allied(mover.Seat, after.Turn()) {
		return gain + a.quiesce(&after, depth, alpha-gain, beta-gain)
	}
	return gain - a.quiesce(&after, depth, gain-beta, gain-alpha)
}

// quiesce returns the most that the side on turn can gain from up to depth fights.
func (a *alphaBeta) quiesce(war *fourstate.War, depth, alpha, beta int) int {
	if war.Over() || depth == 0 || war.Stuck() {
		return 0
	}
	alpha = max(alpha, 0) // The seat on turn does not have to fight.
	var buffer [2 * fourstate.Points]fourstate.Move
	for _, m := range war.AppendLegal(buffer[:0]) {
		if alpha >= beta {
			break
		}
		target := war.At(m.To).Kind
		if target != fourstate.None && war.Rules().Fight(war.At(m.From).Kind, target) != fourstate.Loses {
			alpha = max(alpha, a.moveGain(war, m, depth-1, alpha, beta))
		}
	}
	return alpha
}
