// Package learn trains the nets that package nn runs. It works in floating point, and is no part of the program.
package learn

import (
	"math"
	"math/rand/v2"

	"jadewar/fourstate/bot/internal/nn"
)

const (
	width  = nn.Width
	narrow = nn.Narrow
)

// A Net is an [nn.Net] in training, with the optimiser's memory.
type Net struct {
	Rows, Groups int
	Weights      []float32
	mean, square []float32 // Adam's running means of each gradient and of its square
	steps        int
}

// layers cuts weights or gradients into their layers. The last row of a dense layer is its bias.
type layers struct{ rows, hidden, out []float32 }

func (n *Net) cut(all []float32) layers {
	rows, hidden := n.Rows*width, (n.Groups*width+1)*narrow
	return layers{all[:rows], all[rows : rows+hidden], all[rows+hidden:]}
}

// New returns an untrained net.
func New(rows, groups int, rng *rand.Rand) *Net {
	size := rows*width + (groups*width+1)*narrow + (narrow+1)*narrow
	n := &Net{Rows: rows, Groups: groups, Weights: make([]float32, size)}
	scatter := func(weights []float32, spread float64) {
		for i := range weights {
			weights[i] = float32(rng.NormFloat64() * spread)
		}
	}
	l := n.cut(n.Weights)
	scatter(l.rows, 0.02)
	scatter(l.hidden, math.Sqrt(2/float64(groups*width)))
	scatter(l.out, 0.1)
	return n
}

// Fork returns a copy of the weights, for training afresh.
func (n *Net) Fork() *Net {
	return &Net{Rows: n.Rows, Groups: n.Groups, Weights: append([]float32(nil), n.Weights...)}
}

// Round returns the net in integers.
func (n *Net) Round() *nn.Net {
	out, l := nn.New(n.Rows, n.Groups), n.cut(n.Weights)
	fix := func(x, one float32) int16 {
		return int16(math.RoundToEven(float64(min(max(x*one, -nn.Certain), nn.Certain))))
	}
	for i, x := range l.rows {
		out.Rows[i/width][i%width] = fix(x, nn.One)
	}
	for dense, weights := range map[*nn.Dense][]float32{&out.Hidden: l.hidden, &out.Out: l.out} {
		inputs := len(weights) - narrow
		for i, x := range weights[:inputs] {
			dense.Weights[i/narrow/2][i%narrow][i/narrow%2] = fix(x, nn.DenseOne)
		}
		for i, x := range weights[inputs:] {
			dense.Bias[i] = int32(x*nn.One*nn.DenseOne) + nn.DenseOne/2
		}
	}
	return out
}
