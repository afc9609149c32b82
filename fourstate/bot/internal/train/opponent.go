package main

import (
	"context"
	"math/rand/v2"

	"jadewar/fourstate"
	"jadewar/fourstate/bot"
	"jadewar/fourstate/bot/internal/nn"
	"jadewar/internal/arena"
	"jadewar/internal/arena/wargame"
)

// An opponentKind says who plays against seat 0's side in a training game. A mix of opponents keeps the expert from
// learning tricks that work only against itself.
type opponentKind int

const (
	currentExpert opponentKind = iota
	pastPolicy                 // the human policy, or an earlier version of the expert
	firstRelease
	alphaBetaSearch
	opponentKinds
)

// The percentage of games against each opponent. The current expert plays the rest.
const (
	alphaBetaPercent    = 1
	firstReleasePercent = 17
	humanPolicyPercent  = 12
	pastExpertPercent   = 15
)

// An opponent plays the other side in one training game.
type opponent struct {
	kind   opponentKind
	policy *nn.Net       // set for pastPolicy
	mover  wargame.Mover // set for firstRelease and alphaBetaSearch
	engine arena.Engine  // set for firstRelease
}

// randomOpponent returns an opponent, which the caller must close.
func (r *run) randomOpponent(rng *rand.Rand) (opponent, error) {
	roll := rng.IntN(100)
	switch {
	case roll < alphaBetaPercent:
		return opponent{kind: alphaBetaSearch, mover: alphaBetaMover(r.nets, rng)}, nil
	case roll < alphaBetaPercent+firstReleasePercent:
		engine, err := arena.StartWorker(context.Background(), r.firstReleaseWorker)
		if err != nil {
			return opponent{}, err
		}
		player := arena.Player{Name: "hard", Limits: arena.Limits{Sims: 1}}
		mover := arena.NewWarMover(arena.Contestant{Player: player, Engine: engine}, rng.Uint64())
		return opponent{kind: firstRelease, mover: mover, engine: engine}, nil
	case roll < alphaBetaPercent+firstReleasePercent+humanPolicyPercent:
		return opponent{kind: pastPolicy, policy: r.nets.HumanPolicy}, nil
	case roll < alphaBetaPercent+firstReleasePercent+humanPolicyPercent+pastExpertPercent:
		return opponent{kind: pastPolicy, policy: r.pastExperts[rng.IntN(len(r.pastExperts))]}, nil
	}
	return opponent{kind: currentExpert}, nil
}

func (o opponent) close() {
	if o.engine != nil {
		o.engine.Close()
	}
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
