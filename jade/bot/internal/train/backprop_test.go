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
func example(t *testing.T) (*roleModels, *backprop, *sample) {
	t.Helper()
	rng := rand.New(rand.NewPCG(3, 0))
	models := roleModels{newModel(jade.Cross, rng), newModel(jade.Parallel, rng)}
	for role := range models {
		for k := range channels {
			models[role].Weights[network.OutputRow][k] = rng.Float32()/2 - 0.25
		}
	}
	g, err := selfPlay(network.New(quantise(&models)), rng)
	if err != nil {
		t.Fatal(err)
	}
	empty, err := jade.New(g.Rules)
	if err != nil {
		t.Fatal(err)
	}
	p := newBackprop(playout.NewPosition(empty), 1)
	for _, m := range g.Moves[:len(g.Moves)-len(g.Lessons)] {
		p.Play(m)
	}
	return &models, p, &g.Lessons[0]
}

func TestGradientMatchesFiniteDifferences(t *testing.T) {
	models, p, l := example(t)
	w, stats := &models[p.Turn].Weights, p.Sample()
	var gradient, unused matrix
	p.backpropagate(w, transposeLayers(w), &gradient, &stats, l)
	for i := 0; i < network.NumRows; i += 7 {
		const delta = 1e-3
		weight := &w[i][i%channels]
		lossAt := func(change float32) float64 {
			defer func(was float32) { *weight = was }(*weight)
			*weight += change
			result := p.backpropagate(w, w, &unused, &stats, l)
			return valueWeight*result.value + result.policy
		}
		got, want := float64(gradient[i][i%channels]), (lossAt(delta)-lossAt(-delta))/(2*delta)
		if math.Abs(got-want) > 0.02+math.Abs(want)/20 {
			t.Errorf("row %d: got %.4f, want %.4f", i, got, want)
		}
	}
}

func TestIntegersFollowFloatingPoint(t *testing.T) {
	models, p, _ := example(t)
	stats, evaluator := p.Sample(), network.NewEvaluator(network.New(quantise(models)), p.Grid)
	want := 1 / (1 + math.Exp2(-float64(p.forward(&models[p.Turn].Weights, &stats, p.Turn))))
	if got := float64(evaluator.Evaluate(&stats, p.Turn)) / network.ValueScale; math.Abs(got-want) > 0.01 {
		t.Errorf("value: got %.4f, want %.4f", got, want)
	}
	for _, cell := range stats.Empty {
		m := playout.Move(2 * cell)
		got := float64(evaluator.Logit(m)) / network.ActivationScale
		want := float64(p.activations[network.NumLayers][m.Cell()*channels+stats.Colour(m)])
		if math.Abs(got-want) > 0.25 {
			t.Errorf("%v: got %.3f, want %.3f", p.Unpack(m), got, want)
		}
	}
}
