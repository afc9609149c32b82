package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"

	"jadewar/internal/base/rival"
	"jadewar/jade"
	"jadewar/jade/bot"
	"jadewar/jade/bot/internal/baseline"
	"jadewar/jade/bot/internal/earlier/question"
)

// A player plays one game.
type player func(*jade.Game) (jade.Move, error)

// An entrant makes a player for each game of a match.
type entrant func(seed uint64) player

// enter returns the entrant with a name. An earlier commit's process ends when this one does.
func enter(name string, limits bot.Limits) (entrant, error) {
	word, commit, earlier := strings.Cut(name, "@")
	level, isLevel := map[string]bot.Level{"easy": bot.Easy, "normal": bot.Normal, "hard": bot.Hard}[word]
	switch {
	case isLevel && earlier:
		return enterEarlier(commit, level, limits)
	case isLevel:
		return func(seed uint64) player {
			p := bot.New(level, seed)
			p.SetBudget(1, 0)
			return func(g *jade.Game) (jade.Move, error) { return p.Move(context.Background(), g, limits) }
		}, nil
	case name == "random":
		return randomPlayer, nil
	case name == "uct" || name == "rave":
		return func(seed uint64) player {
			p := baseline.Player{RAVE: name == "rave", Rand: rand.New(rand.NewPCG(seed, 0))}
			return func(g *jade.Game) (jade.Move, error) {
				if size := g.Rules().Size; !baseline.Fits(size) {
					return jade.Move{}, fmt.Errorf("%v is too big for %s", size, name)
				}
				return p.Move(g, limits.Time), nil
			}
		}, nil
	}
	return nil, fmt.Errorf("%q is not a player: give easy, normal, hard, LEVEL@COMMIT, uct, rave or random", name)
}

func enterEarlier(commit string, level bot.Level, limits bot.Limits) (entrant, error) {
	path, err := rival.Build(commit, "jade/bot/internal/earlier")
	if err != nil {
		return nil, err
	}
	process, err := rival.Start[question.Question, jade.Move](path)
	return func(seed uint64) player {
		return func(g *jade.Game) (jade.Move, error) {
			return process.Ask(question.Question{Level: level, Seed: seed, Limits: limits, Rules: g.Rules(), Moves: g.Moves()})
		}
	}, err
}

func randomPlayer(seed uint64) player {
	rng := rand.New(rand.NewPCG(seed, 0))
	return func(g *jade.Game) (jade.Move, error) {
		legal := g.Legal()
		return legal[rng.IntN(len(legal))], nil
	}
}
