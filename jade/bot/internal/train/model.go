package main

import (
	"math"
	"math/rand/v2"

	"jadewar/jade"
	"jadewar/jade/bot/internal/network"
	"jadewar/jade/bot/internal/playout"
)

// A matrix holds one number for each of one role's weights, in the layout of [network.Weights].
type matrix [network.NumRows]row

// A model is one role's network in floating point. The names of its fields are part of the checkpoint's format.
type model struct {
	Weights matrix
	// Average is a moving average of Weights, and is what the bot plays with. It lacks the noise of the latest steps.
	Average   matrix
	Optimiser optimiser
}

// step updates the model from a gradient.
func (m *model) step(gradient *matrix, rate float64) {
	const averagedSteps = 200
	m.Optimiser.step(&m.Weights, gradient, rate)
	for i := range m.Weights {
		for out, weight := range &m.Weights[i] {
			m.Average[i][out] += (weight - m.Average[i][out]) / averagedSteps
		}
	}
}

// roleModels holds a separate model for each role, because the roles have different goals. It is indexed by the
// [jade.Role] on turn.
type roleModels = [2]model

// initialModels returns the models that training starts with when there is no checkpoint. A warm start uses the
// embedded weights.
func initialModels(seed uint64, warm bool) roleModels {
	if warm {
		return dequantise(network.Trained().Weights())
	}
	rng := rand.New(rand.NewPCG(seed, 0))
	return roleModels{newModel(jade.Cross, rng), newModel(jade.Parallel, rng)}
}

// newModel returns an untrained model that already plays sensibly, by trusting the playouts. Each layer starts close
// to the identity, the policy favours the cells that decided the most playouts, and the value head adds nothing.
func newModel(role jade.Role, rng *rand.Rand) (m model) {
	const convolutionStdDev, hiddenStdDev = 0.02, 0.2
	for i := range network.OutputRow {
		stdDev := convolutionStdDev
		switch {
		case i >= network.FirstHiddenRow:
			stdDev = hiddenStdDev
		case i%network.LayerRows >= network.WindowSize:
			continue // The convolutions start by ignoring their context.
		}
		for out := range m.Weights[i] {
			m.Weights[i][out] = float32(stdDev * rng.NormFloat64())
		}
	}

	// The first rows of a layer are the weights of the cell's own channels.
	const lastLayer = network.NumLayers - 1
	for l := range network.NumLayers {
		if network.IsResidual(l) {
			continue
		}
		ownCell := m.Weights[l*network.LayerRows:]
		for channel := range channels {
			// The policy channels of the last layer do not copy their inputs. They are set below.
			if l < lastLayer || channel >= network.PolicyChannels {
				ownCell[channel][channel]++
			}
		}
	}

	const winningColourWeight, losingColourWeight = 14, -4
	pivotal := m.Weights[lastLayer*network.LayerRows:][playout.PivotalFeatures:playout.StoneFeatures]
	for i := range pivotal {
		// Cross needs an x (0) for the first two features and an o (1) for the other two. Parallel needs the opposite.
		winningColour := i/2 ^ int(role)
		pivotal[i][winningColour] += winningColourWeight
		pivotal[i][1-winningColour] += losingColourWeight
	}
	m.Average = m.Weights
	return m
}

// quantise converts the models to the fixed-point weights that the bot plays with.
func quantise(models *roleModels) *network.Weights {
	var w network.Weights
	for role := range w {
		for i := range w[role] {
			for out, weight := range models[role].Average[i] {
				scaled := math.Round(float64(weight) * network.WeightScale)
				w[role][i][out] = int16(min(max(scaled, math.MinInt16), math.MaxInt16))
			}
		}
	}
	return &w
}

// dequantise converts fixed-point weights to models with a fresh optimiser state.
func dequantise(w *network.Weights) (models roleModels) {
	for role := range w {
		for i := range w[role] {
			for out, weight := range w[role][i] {
				models[role].Weights[i][out] = float32(weight) / network.WeightScale
			}
		}
		models[role].Average = models[role].Weights
	}
	return models
}
