package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"jadewar/fourstate"
	"jadewar/fourstate/bot/internal/learn"
	"jadewar/fourstate/bot/internal/model"
	"jadewar/fourstate/bot/internal/nn"
	"jadewar/internal/base/cores"
)

const oddsRounds, peopleRounds = 40, 60

// study replays some real games, and collects what examine makes of the position before each move.
func (r *run) study(games int, rng *rand.Rand, examine func(*model.Mind, *model.World, fourstate.Move, *rand.Rand) []learn.Example) []learn.Example {
	order, seed := rng.Perm(len(r.games)), rng.Uint64()
	examples := make([][]learn.Example, min(games, len(order)))
	cores.Spread(len(examples), func(_, i int) {
		game, mind, rng := &r.games[order[i]], &model.Mind{Nets: r.nets}, rand.New(rand.NewPCG(seed, uint64(i)))
		world, _ := mind.NewWorld(game.Rules, game.Layouts) // The game was refereed when it was read.
		game.Replay(&world.War, func(m fourstate.Move) { examples[i] = append(examples[i], examine(mind, world, m, rng)...) }, world.Take)
	})
	return slices.Concat(examples...)
}

// blur hides some features at random (dropout), since there are too few real games for a net not to learn them by heart.
// It hides fewer and fewer over the last third of a stage, as none are hidden in play.
func blur(examples []learn.Example, share, done float64, rng *rand.Rand) []learn.Example {
	share *= min(3*(1-done), 1)
	for _, e := range examples {
		for i := range e.Input.Features {
			if rng.Float64() < share {
				e.Input.Features[i].Amount = 0
			}
		}
	}
	return examples
}

// learnOdds teaches the belief net the true ranks of armies that a seat could not see.
func (r *run) learnOdds(done float64, rng *rand.Rand) (string, error) {
	const oneIn = 40
	examples := r.study(len(r.games), rng, func(_ *model.Mind, w *model.World, _ fourstate.Move, rng *rand.Rand) []learn.Example {
		viewer, owner := w.War.Turn(), fourstate.Seat(rng.IntN(4))
		if rng.IntN(oneIn) > 0 || owner == viewer || !w.Fights(owner) {
			return nil
		}
		return armyExample(w, w.Belief(viewer), owner)
	})
	pace := learn.Pace{Batch: 64, Rate: between(3e-3, 0, done), Decay: 0.5}
	return fmt.Sprintf("log loss %.3f", r.trainer.Fit(r.Belief, blur(examples, 0.15, done, rng), pace, rng)), nil
}

func armyExample(w *model.World, f *model.Belief, owner fourstate.Seat) []learn.Example {
	var in nn.Input
	var possible []fourstate.Kinds
	var truth []fourstate.Kind
	var army fourstate.Army
	in.Reset()
	for slot := range model.Slots {
		if id := owner.Home(slot); len(f.Possible(id).List()) > 1 {
			f.Describe(&in, &w.Board, id)
			possible, truth = append(possible, f.Possible(id)), append(truth, w.Rank(id))
			army[w.Rank(id)]++
		}
	}
	if len(truth) == 0 {
		return nil
	}
	// Balancing finds the scales that make this loss least, so its gradient is that of a plain softmax.
	return []learn.Example{{Input: in, Loss: func(outputs, errs []learn.Output) (loss float64) {
		for i := range outputs {
			for k := range fourstate.Hidden {
				errs[i][k] = outputs[i][k]
				if !possible[i].Has(k) {
					errs[i][k] = -1e9
				}
			}
			learn.Softmax(errs[i][:fourstate.Hidden])
		}
		balance(errs, army)
		for i, k := range truth {
			loss -= math.Log(float64(errs[i][k])+1e-6) / float64(len(truth))
			errs[i][k]--
		}
		return loss
	}}}
}

// balance does to odds in training what a Belief does to them in play.
func balance(odds []learn.Output, army fourstate.Army) {
	const rounds, tiny = 16, 1e-12
	for range rounds {
		var scale [fourstate.Hidden]float32
		for k, count := range army {
			for i := range odds {
				scale[k] += odds[i][k]
			}
			scale[k] = float32(count) / (scale[k] + tiny)
		}
		for i := range odds {
			var sum float32
			for k, by := range scale {
				odds[i][k] *= by
				sum += odds[i][k]
			}
			for k := range scale {
				odds[i][k] /= sum + tiny
			}
		}
	}
}

// learnPeople teaches a policy the moves that real players made.
func (r *run) learnPeople(done float64, rng *rand.Rand) (string, error) {
	const games, oneIn = 400, 2
	examples := r.study(games, rng, func(mind *model.Mind, w *model.World, played fourstate.Move, rng *rand.Rand) []learn.Example {
		if rng.IntN(oneIn) > 0 {
			return nil
		}
		moves := mind.Look(&w.Board, w.Belief(w.War.Turn()))
		c := newChoice(mind, mind.Logits(r.nets.People), slices.Index(moves, played), rng)
		return []learn.Example{{Input: c.input, Loss: func(outputs, errs []learn.Output) float64 {
			odds := c.odds(outputs)
			for i, p := range odds {
				errs[i][0] = p
			}
			errs[0][0]--
			return -math.Log(float64(odds[0]) + 1e-9)
		}}}
	})
	pace := learn.Pace{Batch: 256, Rate: between(3e-3, 0, done), Decay: 0.3}
	loss := r.trainer.Fit(r.People, blur(examples, 0.1, done, rng), pace, rng)
	r.Expert = r.People.Fork()
	return fmt.Sprintf("log loss %.3f", loss), nil
}
