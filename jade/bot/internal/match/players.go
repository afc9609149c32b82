package main

import (
	"context"
	"fmt"
	"math/rand/v2"

	"jadewar/jade"
	"jadewar/jade/bot"
	"jadewar/jade/bot/internal/baseline"
)

type player func(*jade.Game) (jade.Move, error)

func newPlayer(name string, size jade.Size, limits bot.Limits, rng *rand.Rand) (player, error) {
	if level, ok := map[string]bot.Level{"easy": bot.Easy, "normal": bot.Normal, "hard": bot.Hard}[name]; ok {
		p := bot.New(level, rng.Uint64())
		return func(g *jade.Game) (jade.Move, error) { return p.Move(context.Background(), g, limits) }, nil
	}
	switch name {
	case "random":
		return randomPlayer(rng), nil
	case "uct", "rave":
		if !baseline.Fits(size) {
			return nil, fmt.Errorf("%v is too big for %s", size, name)
		}
		p := baseline.Player{RAVE: name == "rave", Rand: rng}
		return func(g *jade.Game) (jade.Move, error) { return p.Move(g, limits.Time), nil }, nil
	}
	return nil, fmt.Errorf("%q is not a player: give easy, normal, hard, uct, rave or random", name)
}

func randomPlayer(rng *rand.Rand) player {
	return func(g *jade.Game) (jade.Move, error) {
		legal := g.Legal()
		return legal[rng.IntN(len(legal))], nil
	}
}
