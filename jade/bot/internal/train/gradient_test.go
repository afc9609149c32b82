package main

import (
	"math"
	"math/rand/v2"
	"testing"

	"jadewar/jade"
	"jadewar/jade/bot/internal/network"
	"jadewar/jade/bot/internal/playout"
)

// example returns untrained models that use all their weights, and a position of a game that they played.
func example(t *testing.T) (*[2]model, *pass, *lesson) {
	t.Helper()
	rng := rand.New(rand.NewPCG(3, 0))
	models := [2]model{newModel(jade.Cross, rng), newModel(jade.Parallel, rng)}
	for role := range models {
		for k := range width {
			models[role].Weights[network.OutputRow][k] = rng.Float32()/2 - 0.25
		}
	}
	g, err := selfPlay(network.New(rounded(&models)), rng)
	if err != nil {
		t.Fatal(err)
	}
	empty, err := jade.New(g.Rules)
	if err != nil {
		t.Fatal(err)
	}
	p := newPass(playout.NewPosition(empty), 1)
	for _, m := range g.Moves[:len(g.Moves)-len(g.Lessons)] {
		p.Play(m)
	}
	return &models, p, &g.Lessons[0]
}

func TestGradientIsTheSlopeOfTheLoss(t *testing.T) {
	models, p, l := example(t)
	w, study := &models[p.Turn].Weights, p.Study()
	var gradient, unused rows
	p.learn(w, backwards(w), &gradient, &study, l)
	for i := 0; i < network.Rows; i += 7 {
		const nudge = 1e-3
		weight := &w[i][i%width]
		lossAt := func(change float32) float64 {
			defer func(was float32) { *weight = was }(*weight)
			*weight += change
			result := p.learn(w, w, &unused, &study, l)
			return valueWeight*result.value + result.moves
		}
		if got, want := float64(gradient[i][i%width]), (lossAt(nudge)-lossAt(-nudge))/(2*nudge); math.Abs(got-want) > 0.02+math.Abs(want)/20 {
			t.Errorf("row %d: got %.4f, want %.4f", i, got, want)
		}
	}
}

func TestIntegersFollowFloatingPoint(t *testing.T) {
	models, p, _ := example(t)
	study, judge := p.Study(), network.NewJudge(network.New(rounded(models)), p.Grid)
	want := 1 / (1 + math.Exp2(-float64(p.forward(&models[p.Turn].Weights, &study, p.Turn))))
	if got := float64(judge.Value(&study, p.Turn)) / network.Certain; math.Abs(got-want) > 0.01 {
		t.Errorf("value: got %.4f, want %.4f", got, want)
	}
	for _, cell := range study.Empty {
		m := playout.Move(2 * cell)
		got, want := float64(judge.Rating(m))/network.One, float64(p.planes[network.Layers][m.Cell()*width+study.Colour(m)])
		if math.Abs(got-want) > 0.25 {
			t.Errorf("%v: got %.3f, want %.3f", p.Unpack(m), got, want)
		}
	}
}
