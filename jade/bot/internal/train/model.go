package main

import (
	"math"
	"math/rand/v2"

	"jadewar/jade"
	"jadewar/jade/bot/internal/network"
	"jadewar/jade/bot/internal/playout"
)

// rows are one role's weights, or a number for each of them.
type rows [network.Rows]row

// A model is one role's network in floating point, with the running averages of Adam.
type model struct {
	Weights, Slope, Square rows
	Steps                  int
}

// newModel returns a network that takes the playouts at their word: each layer
// passes its input on, and the last favours the cells that decided them.
func newModel(role jade.Role, rng *rand.Rand) (m model) {
	for i := range network.OutputRow {
		spread := 0.02
		if i >= network.HiddenRow {
			spread = 0.2
		}
		for k := range m.Weights[i] {
			m.Weights[i][k] = float32(spread * rng.NormFloat64())
		}
	}
	for l := range network.Layers {
		centre := m.Weights[l*network.LayerRows:]
		for k := range network.Width {
			if l < network.Layers-1 || k >= network.Moves {
				centre[k][k]++
			}
		}
		for k := 0; l == network.Layers-1 && k < 4; k++ {
			helpful := k/2 ^ int(role)
			centre[playout.Decides+k][helpful] += 14
			centre[playout.Decides+k][1-helpful] -= 4
		}
	}
	return m
}

// descend takes one step of Adam down a gradient.
func (m *model) descend(gradient *rows, rate float64) {
	const slopeDecay, squareDecay = 0.9, 0.995
	m.Steps++
	rate *= min(float64(m.Steps)/200, 1) // while the averages settle
	for i := range gradient {
		for k, g := range gradient[i] {
			slope, square := &m.Slope[i][k], &m.Square[i][k]
			// The small terms keep the averages out of the slow range of tiny numbers.
			*slope += (1 - slopeDecay) * (g + 1e-12 - *slope)
			*square += (1 - squareDecay) * (g*g + 1e-8 - *square)
			m.Weights[i][k] -= float32(rate) * *slope / float32(math.Sqrt(float64(*square)))
		}
	}
}

func rounded(models *[2]model) *network.Weights {
	var w network.Weights
	for role := range w {
		for i := range w[role] {
			for k, weight := range models[role].Weights[i] {
				w[role][i][k] = int16(min(max(math.Round(float64(weight)*network.WeightOne), math.MinInt16), math.MaxInt16))
			}
		}
	}
	return &w
}

func unrounded(w *network.Weights) (models [2]model) {
	for role := range w {
		for i := range w[role] {
			for k, weight := range w[role][i] {
				models[role].Weights[i][k] = float32(weight) / network.WeightOne
			}
		}
	}
	return models
}
