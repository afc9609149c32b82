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

// A model is one role's network in floating point, with the state of the Adam optimiser (Kingma and Ba).
// The names of its fields are part of the checkpoint's format.
type model struct {
	Weights matrix
	Slope   matrix // Adam's first moment: the moving average of the gradient
	Square  matrix // Adam's second moment: the moving average of the squared gradient
	Steps   int    // the number of optimiser steps so far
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
		if i >= network.FirstHiddenRow {
			stdDev = hiddenStdDev
		}
		for out := range m.Weights[i] {
			m.Weights[i][out] = float32(stdDev * rng.NormFloat64())
		}
	}

	// The first rows of a layer are the weights of the cell's own channels.
	const lastLayer = network.NumLayers - 1
	for l := range network.NumLayers {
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
	return m
}

// adamStep updates the weights from a gradient. It warms the learning rate up instead of correcting the bias of the
// two moments.
func (m *model) adamStep(gradient *matrix, rate float64) {
	const (
		beta1, beta2 = 0.9, 0.995
		warmUpSteps  = 200
		// These stop the moments from decaying into denormal numbers, which are very slow. The second also prevents a
		// division by zero.
		epsilon1, epsilon2 = 1e-12, 1e-8
	)
	m.Steps++
	rate *= min(float64(m.Steps)/warmUpSteps, 1)
	for i := range gradient {
		for out, g := range gradient[i] {
			moment1, moment2 := &m.Slope[i][out], &m.Square[i][out]
			*moment1 += (1 - beta1) * (g + epsilon1 - *moment1)
			*moment2 += (1 - beta2) * (g*g + epsilon2 - *moment2)
			m.Weights[i][out] -= float32(rate) * *moment1 / float32(math.Sqrt(float64(*moment2)))
		}
	}
}

// quantise converts the models to the fixed-point weights that the bot plays with.
func quantise(models *roleModels) *network.Weights {
	var w network.Weights
	for role := range w {
		for i := range w[role] {
			for out, weight := range models[role].Weights[i] {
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
	}
	return models
}
