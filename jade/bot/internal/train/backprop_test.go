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
func example(t *testing.T) (*roleModels, *playout.Sampler, *sample) {
	t.Helper()
	rng := rand.New(rand.NewPCG(3, 0))
	models := roleModels{newModel(jade.Cross, rng), newModel(jade.Parallel, rng)}
	for role := range models {
		for k := range channels {
			models[role].Weights[network.OutputRow][k] = rng.Float32()/2 - 0.25
			for l := range network.NumLayers {
				for i := network.WindowSize; i < network.LayerRows; i++ {
					layerRows(&models[role].Weights, l)[i][k] = (rng.Float32() - 0.5) / 20
				}
			}
		}
		models[role].Average = models[role].Weights
	}
	g := selfPlay(network.New(quantise(&models)), jade.Rules{Size: jade.Size{Rows: 5, Cols: 7}}, rng)
	empty, err := jade.New(g.Rules)
	if err != nil {
		t.Fatal(err)
	}
	p := playout.NewSampler(playout.NewPosition(empty), 1)
	for _, m := range g.Moves[:len(g.Moves)-len(g.Samples)] {
		p.Play(m)
	}
	return &models, p, &g.Samples[0]
}

func TestGradientMatchesFiniteDifferences(t *testing.T) {
	models, p, l := example(t)
	w, stats := &models[p.Turn].Weights, p.Sample()
	var gradient, unused matrix
	var b backprop
	b.backpropagate(w, transposeLayers(w), &gradient, &stats, p.Turn, l)
	for i := 0; i < network.NumRows; i += 7 {
		const delta = 1e-3
		weight := &w[i][i%channels]
		lossAt := func(change float32) float64 {
			defer func(was float32) { *weight = was }(*weight)
			*weight += change
			result := b.backpropagate(w, w, &unused, &stats, p.Turn, l)
			return valueWeight*result.value + result.policy
		}
		// The ReLUs and the maxima give the loss corners, at which the slopes on the two sides differ.
		left, right := (lossAt(0)-lossAt(-delta))/delta, (lossAt(delta)-lossAt(0))/delta
		got := float64(gradient[i][i%channels])
		tolerance := 0.02 + math.Abs(got)/20
		if got < min(left, right)-tolerance || got > max(left, right)+tolerance {
			t.Errorf("row %d: got %.4f, want between %.4f and %.4f", i, got, left, right)
		}
	}
}

func TestIntegersFollowFloatingPoint(t *testing.T) {
	models, p, _ := example(t)
	stats, evaluator := p.Sample(), network.NewEvaluator(network.New(quantise(models)), p.Grid)
	var b backprop
	want := 1 / (1 + math.Exp2(-float64(b.forward(&models[p.Turn].Weights, &stats, p.Turn))))
	if got := float64(evaluator.Evaluate(&stats, p.Turn)) / network.ValueScale; math.Abs(got-want) > 0.01 {
		t.Errorf("value: got %.4f, want %.4f", got, want)
	}
	for _, cell := range stats.Empty {
		m := playout.Move(2 * cell)
		got := float64(evaluator.Logit(m)) / network.ActivationScale
		index, channel := logitIndex(&stats, m)
		want := float64(b.activations[network.NumLayers][index][channel])
		if math.Abs(got-want) > 0.25 {
			t.Errorf("%v: got %.3f, want %.3f", p.Unpack(m), got, want)
		}
	}
}
