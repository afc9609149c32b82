package main

import (
	"math/rand/v2"

	"jadewar/internal/base/cores"
	"jadewar/jade"
	"jadewar/jade/bot/internal/playout"
)

// A shard works out the gradient of its part of each batch.
type shard struct {
	rng       *rand.Rand
	passes    map[jade.Size]*pass
	gradients [2]rows
	total     loss
}

// learn fits the models to lessons drawn from the games, each with fresh playouts, and returns the mean loss.
func (c *checkpoint) learn(rate float64, rng *rand.Rand) (mean loss) {
	var pool [][2]int
	starts := map[jade.Rules]playout.Position{}
	for i, g := range c.Games {
		for k := range g.Lessons {
			pool = append(pool, [2]int{i, k})
		}
		if empty, err := jade.New(g.Rules); err == nil && starts[g.Rules].Grid == nil {
			starts[g.Rules] = playout.NewPosition(empty)
		}
	}
	all := make([]shard, shards)
	for i := range all {
		all[i].rng, all[i].passes = rand.New(rand.NewPCG(rng.Uint64(), 0)), map[jade.Size]*pass{}
	}
	for range stepsInRound {
		back := [2]*rows{backwards(&c.Models[0].Weights), backwards(&c.Models[1].Weights)}
		cores.Spread(len(all), func(_, i int) {
			s := &all[i]
			s.gradients = [2]rows{}
			for range batch / shards {
				drawn := pool[s.rng.IntN(len(pool))]
				g := &c.Games[drawn[0]]
				s.study(&c.Models, back, starts[g.Rules], g, drawn[1])
			}
		})
		cores.Spread(len(c.Models), func(_, role int) {
			sum := &all[0].gradients[role]
			for i := 1; i < len(all); i++ {
				for r := range sum {
					addTimes(&sum[r], 1, &all[i].gradients[role][r])
				}
			}
			c.Models[role].descend(sum, rate)
		})
	}
	for i := range all {
		mean = loss{mean.value + all[i].total.value/(stepsInRound*batch), mean.moves + all[i].total.moves/(stepsInRound*batch)}
	}
	return mean
}

// study adds the gradient of one of a game's lessons.
func (s *shard) study(models *[2]model, back [2]*rows, start playout.Position, g *game, lesson int) {
	p := s.passes[g.Rules.Size]
	if p == nil {
		p = newPass(start, s.rng.Uint64())
		s.passes[g.Rules.Size] = p
	}
	p.Position = start
	for _, m := range g.Moves[:len(g.Moves)-len(g.Lessons)+lesson] {
		p.Play(m)
	}
	study := p.Study()
	l := p.learn(&models[p.Turn].Weights, back[p.Turn], &s.gradients[p.Turn], &study, &g.Lessons[lesson])
	s.total = loss{s.total.value + l.value, s.total.moves + l.moves}
}
