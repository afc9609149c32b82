package main

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"jadewar/fourstate/bot/internal/learn"
	"jadewar/fourstate/bot/internal/model"
	"jadewar/fourstate/bot/internal/nn"
	"jadewar/internal/base/cores"
)

const (
	gamesPerRound = 128
	judgeFirst    = 16 // rounds in which only the judge learns
	// How much of its next estimate each move's estimate keeps, in TD(λ).
	judgeLambda, expertLambda = 0.95, 0.8
	elderEvery                = 60 // rounds
	eldersKept                = 6
	drawWorth                 = 0.35 // less than a half, or both sides would learn to sit still
)

// selfPlay plays a round of wars, and moves the judge towards how they went and the expert towards the moves that did well.
func (r *run) selfPlay(done float64, rng *rand.Rand) (string, error) {
	round, seed := r.Done["self-play"], rng.Uint64()
	if round%elderEvery == 0 {
		r.Elders = append(r.Elders, r.nets.Expert)
		if len(r.Elders) > eldersKept {
			gone := rng.IntN(eldersKept)
			r.Elders = append(r.Elders[:gone], r.Elders[gone+1:]...)
		}
	}
	// The pull towards what people do keeps the play varied, and fit for opponents that self-play never meets.
	pull := between(0.004, 0.002, math.Sqrt(done))
	lambda := judgeLambda
	if round < judgeFirst {
		lambda = 0.99
	}
	bouts, errs := make([]*bout, gamesPerRound), make([]error, gamesPerRound)
	cores.Spread(len(bouts), func(_, i int) {
		bouts[i], errs[i] = r.fight(rand.New(rand.NewPCG(seed, uint64(i))))
		if errs[i] == nil {
			bouts[i].review(lambda, pull)
		}
	})
	if err := errors.Join(errs...); err != nil {
		return "", err
	}
	var positions, choices []learn.Example
	for _, b := range bouts {
		positions, choices = append(positions, b.positions...), append(choices, b.choices...)
		r.form.add(b)
	}
	fade := min(between(2, 0.1, done), 1)
	judged := r.trainer.Fit(r.Judge, positions, learn.Pace{Batch: 1024, Rate: 7e-4 * fade, Decay: 0.02}, rng)
	var strayed float64
	if round >= judgeFirst {
		strayed = r.trainer.Fit(r.Expert, choices, learn.Pace{Batch: 2048, Rate: 4e-4 * fade, Decay: 0.01}, rng)
	}
	return fmt.Sprintf("judge %.4f strays %.2f %v", judged, strayed, &r.form), nil
}

type chances [3]float64

func (c chances) towards(other chances, share float64) chances {
	for i := range c {
		c[i] = between(c[i], other[i], share)
	}
	return c
}

// of turns seat 0's chances into those of the side that moved.
func (c chances) of(t *turn) chances {
	if !t.home {
		c[model.Win], c[model.Loss] = c[model.Loss], c[model.Win]
	}
	return c
}

func (c chances) worth() float64 { return c[model.Win] + drawWorth*c[model.Draw] }

// review works back from the end of a war, and makes examples of its turns.
func (b *bout) review(lambda, pull float64) {
	forJudge, forExpert := b.end, b.end
	for i := len(b.turns) - 1; i >= 0; i-- {
		t := &b.turns[i]
		if t.position.Parts != nil {
			b.positions = append(b.positions, positionExample(t.position, forJudge.of(t)))
		}
		if t.choice.boosts != nil {
			// A war that is nearly decided has small stakes, and should still be played well.
			before := t.value.of(t)
			score := before[model.Win] + before[model.Draw]/2
			stakes := between(2*math.Sqrt(score*(1-score)), 1, 1.0/8)
			b.choices = append(b.choices, choiceExample(t.choice, t.people, (forExpert.of(t).worth()-before.worth())/stakes, pull))
		}
		forJudge, forExpert = t.value.towards(forJudge, lambda), t.value.towards(forExpert, expertLambda)
	}
	b.moves, b.turns = len(b.turns), nil
}

// positionExample has as its loss the divergence from the target.
func positionExample(in nn.Input, target chances) learn.Example {
	return learn.Example{Input: in, Loss: func(outputs, errs []learn.Output) (loss float64) {
		odds := errs[0][:len(target)]
		copy(odds, outputs[0][:])
		learn.Softmax(odds)
		for i, p := range target {
			loss += p * math.Log((p+1e-9)/(float64(odds[i])+1e-9))
			odds[i] -= float32(p)
		}
		return loss
	}}
}

// choiceExample is a step of PPO with a pull towards the people's policy. It reports as its loss the divergence from that.
func choiceExample(c choice, people []float32, advantage, pull float64) learn.Example {
	const clip, scale = 0.2, 20
	return learn.Example{Input: c.input, Loss: func(outputs, errs []learn.Output) (strays float64) {
		odds := c.odds(outputs)
		ratio := float64(odds[0] / c.before)
		push := advantage * min(ratio, 2)
		if advantage > 0 && ratio > 1+clip || advantage < 0 && ratio < 1-clip {
			push = 0
		}
		for i, p := range odds {
			errs[i][0] = float32(math.Log(float64((p + 1e-9) / (people[i] + 1e-9))))
			strays += float64(p * errs[i][0])
		}
		for i, p := range odds {
			errs[i][0] = scale * p * float32(push+pull*(float64(errs[i][0])-strays))
		}
		errs[0][0] -= scale * float32(push)
		return strays
	}}
}

// form holds running means of how the recent games went.
type form struct {
	games, points [opponents]float64
	moves, draws  float64
}

func (f *form) add(b *bout) {
	const keep = 0.998
	f.games[b.against] = keep*f.games[b.against] + 1
	f.points[b.against] = keep*f.points[b.against] + b.end[model.Win] + b.end[model.Draw]/2
	if b.against == itself {
		f.moves, f.draws = keep*f.moves+float64(b.moves), keep*f.draws+b.end[model.Draw]
	}
}

func (f *form) String() string {
	var s strings.Builder
	fmt.Fprintf(&s, "moves %.0f draws %.0f%%", f.moves/f.games[itself], 100*f.draws/f.games[itself])
	for against, name := range [...]string{elder: "elders", firstRelease: "first", alphaBeta: "alphabeta"} {
		if name != "" {
			fmt.Fprintf(&s, " %s %.0f%%", name, 100*f.points[against]/max(f.games[against], 1))
		}
	}
	return s.String()
}
