package main

import (
	"math/rand/v2"

	"jadewar/fourstate"
	"jadewar/fourstate/bot"
	"jadewar/fourstate/bot/internal/nn"
	"jadewar/internal/arena/wargame"
)

// An opponentKind says who plays against seat 0's side in a training game. A mix of opponents keeps the expert from
// learning tricks that work only against itself.
type opponentKind int

const (
	currentExpert opponentKind = iota
	pastExpert
	humanPolicy
	raider // the current expert, with both its armies sent against one enemy's COLOURS
	alphaBetaSearch
	opponentKinds
)

// opponentPercents holds the percentage of games against each opponent.
var opponentPercents = [opponentKinds]int{
	currentExpert: 68, pastExpert: 13, humanPolicy: 9, raider: 9, alphaBetaSearch: 1,
}

// An opponent plays the other side in one training game. If it has no policy and no mover, it is the current expert.
type opponent struct {
	kind        opponentKind
	policy      *nn.Net
	raidedField fourstate.Seat // the field that the policy favours, or the Onlooker for none
	mover       wargame.Mover
}

func randomOpponentKind(rng *rand.Rand) (kind opponentKind) {
	for roll := rng.IntN(100); roll >= opponentPercents[kind]; kind++ {
		roll -= opponentPercents[kind]
	}
	return kind
}

func (r *run) randomOpponent(rules fourstate.Rules, rng *rand.Rand) opponent {
	o := opponent{kind: randomOpponentKind(rng), raidedField: fourstate.Onlooker}
	switch o.kind {
	case pastExpert:
		o.policy = r.PastExperts[rng.IntN(len(r.PastExperts))]
	case humanPolicy:
		o.policy = r.nets.HumanPolicy
	case raider:
		o.policy = r.nets.ExpertPolicy
		o.raidedField = 0
		if !rules.Two && rng.IntN(2) == 0 {
			o.raidedField = o.raidedField.Ally()
		}
	case alphaBetaSearch:
		o.mover = alphaBetaMover(r.nets, rng)
	}
	return o
}

// playNext skips any seats that cannot move, and then plays the mover's move in the game and returns it.
func playNext(game *wargame.Game, mover wargame.Mover) (fourstate.Move, error) {
	var played fourstate.Move
	remember := func(s bot.Situation) (fourstate.Move, error) {
		move, err := mover(s)
		played = move
		return move, err
	}
	for movesBefore := game.Moves; game.Moves == movesBefore; {
		if err := game.Step(remember); err != nil {
			return fourstate.Move{}, err
		}
	}
	return played, nil
}
