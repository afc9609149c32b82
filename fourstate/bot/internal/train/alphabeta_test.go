package main

import (
	"math/rand/v2"
	"testing"

	"jadewar/fourstate"
	"jadewar/fourstate/bot"
	"jadewar/fourstate/bot/internal/model"
	"jadewar/internal/arena/wargame"
)

func TestAlphaBetaBeatsRandomMoves(t *testing.T) {
	seeded := func(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 1)) }
	rules := fourstate.Rules{Two: true, Modern: true}
	game, err := wargame.New(rules, wargame.RandomLayouts(rules, seeded(1)))
	if err != nil {
		t.Fatal(err)
	}
	rng := seeded(3)
	random := func(s bot.Situation) (fourstate.Move, error) {
		return wargame.BestMove(s.View, rng, func(fourstate.Move) int { return 0 }), nil
	}
	if err := game.Finish(random, alphaBetaMover(model.Trained(), seeded(2))); err != nil || !game.Won(2) {
		t.Errorf("no win after %d moves: %v", game.Moves, err)
	}
}
