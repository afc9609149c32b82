package main

import (
	"math/rand/v2"

	"jadewar/fourstate"
	"jadewar/fourstate/bot/internal/model"
	"jadewar/internal/arena/wargame"
)

// This file chooses the rules and the layouts of training games.

const (
	// Choosing a layout takes as long as a fifth of a game, so the expert's layouts come from a pool.
	layoutPoolSize     = 256
	newLayoutsPerRound = 24
)

// randomRules draws the rules for a training game, so that the nets learn all the variants.
func randomRules(rng *rand.Rand) fourstate.Rules {
	percent := func(n int) bool { return rng.IntN(100) < n }
	rules := fourstate.Rules{Modern: percent(50), Two: percent(14)}
	rules.House = fourstate.House{
		AlliesSee: percent(10), Open: percent(3), ThreeBombs: percent(4), NoFrontBomb: percent(5),
	}
	rules.First = rules.Seats()[rng.IntN(2)]
	return rules
}

// renewLayouts replaces the oldest layouts of the pool with ones that the current value net chooses. Playing them
// corrects the net wherever it overrates a layout.
func (r *run) renewLayouts(rng *rand.Rand) {
	evaluator := &model.Evaluator{Nets: r.nets}
	for i := range newLayoutsPerRound {
		r.expertLayouts = append(r.expertLayouts, evaluator.ChooseLayout(fourstate.Rules{Modern: i%2 == 0}, rng))
	}
	r.expertLayouts = r.expertLayouts[max(len(r.expertLayouts)-layoutPoolSize, 0):]
}

// randomRealLayout returns a real player's layout.
func (r *run) randomRealLayout(rng *rand.Rand) fourstate.Layout {
	game := &r.realGames[rng.IntN(len(r.realGames))]
	seats := game.Rules.Seats()
	return game.Layouts[seats[rng.IntN(len(seats))]]
}

// randomLayouts gives each seat a real player's layout, one of the expert's or a generated one, about equally often.
func (r *run) randomLayouts(rules fourstate.Rules, rng *rand.Rand) [4]fourstate.Layout {
	layouts := wargame.RandomLayouts(rules, rng)
	for _, seat := range rules.Seats() {
		choices := [...]fourstate.Layout{
			r.randomRealLayout(rng),
			r.expertLayouts[rng.IntN(len(r.expertLayouts))],
			layouts[seat],
		}
		layout := choices[rng.IntN(len(choices))]
		if rng.IntN(2) == 0 {
			layout = layout.Mirror()
		}
		if rules.CheckLayout(seat, layout) == nil {
			layouts[seat] = layout
		}
	}
	return layouts
}
