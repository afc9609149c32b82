// Package learn trains the nets that package nn runs. It works in floating point, and is not linked into jadewar.
//
// Start reading at [Trainer.Fit]. [Net.Quantise] converts the result for package nn.
package learn

import (
	"math"
	"math/rand/v2"
	"slices"

	"jadewar/fourstate/bot/internal/nn"
)

const (
	width      = nn.Width
	denseWidth = nn.DenseWidth
)

// A Net is the floating-point form of an [nn.Net], together with the state of its optimiser.
type Net struct {
	Rows, Groups int       // the shape, as given to nn.New
	Weights      []float32 // all layers, one after another

	gradMean, gradSquareMean []float32 // Adam's first and second moments for each weight
	updates                  int       // the number of batches so far
}

// layers holds the weights, or their gradients, of each layer. The last row of a dense layer is its bias.
type layers struct{ embedding, hidden, out []float32 }

// split divides a slice that is laid out like n.Weights into its layers.
func (n *Net) split(all []float32) layers {
	hiddenStart := n.Rows * width
	outStart := hiddenStart + (n.Groups*width+1)*denseWidth
	return layers{embedding: all[:hiddenStart], hidden: all[hiddenStart:outStart], out: all[outStart:]}
}

func newZero(rows, groups int) *Net {
	size := rows*width + (groups*width+1)*denseWidth + (denseWidth+1)*denseWidth
	return &Net{Rows: rows, Groups: groups, Weights: make([]float32, size)}
}

// New returns a net with random weights.
func New(rows, groups int, rng *rand.Rand) *Net {
	const embeddingStdDev, outStdDev = 0.02, 0.1
	n := newZero(rows, groups)
	randomise := func(weights []float32, stdDev float64) {
		for i := range weights {
			weights[i] = float32(rng.NormFloat64() * stdDev)
		}
	}
	weights := n.split(n.Weights)
	randomise(weights.embedding, embeddingStdDev)
	randomise(weights.hidden, math.Sqrt(2/float64(groups*width))) // This is He initialisation.
	randomise(weights.out, outStdDev)
	return n
}

// CloneWeights returns a net with the same weights and a new optimiser state.
func (n *Net) CloneWeights() *Net {
	return &Net{Rows: n.Rows, Groups: n.Groups, Weights: slices.Clone(n.Weights)}
}

// FromQuantised returns the floating-point form of a net, so that its training can continue.
func FromQuantised(quantised *nn.Net) *Net {
	n := newZero(len(quantised.Rows), quantised.Groups())
	weights := n.split(n.Weights)
	for i := range weights.embedding {
		weights.embedding[i] = float32(quantised.Rows[i/width][i%width]) / nn.One
	}
	dequantiseDense(weights.hidden, &quantised.Hidden)
	dequantiseDense(weights.out, &quantised.Out)
	return n
}

// dequantiseDense is the inverse of quantiseDense.
func dequantiseDense(weights []float32, dense *nn.Dense) {
	biasStart := len(weights) - denseWidth
	for i := range weights[:biasStart] {
		input, output := i/denseWidth, i%denseWidth
		weights[i] = float32(dense.Weights[input/2][output][input%2]) / nn.DenseOne
	}
	for i, bias := range dense.Bias {
		weights[biasStart+i] = float32(bias-nn.DenseOne/2) / (nn.One * nn.DenseOne)
	}
}

// MoveTowards moves each weight a fraction of the way to that of another net of the same shape. Calling it regularly
// gives an exponential moving average of that net (Polyak averaging), which has less of the optimiser's noise.
func (n *Net) MoveTowards(other *Net, fraction float32) {
	for i, x := range other.Weights {
		n.Weights[i] += fraction * (x - n.Weights[i])
	}
}

// Quantise returns the net in fixed-point integers.
func (n *Net) Quantise() *nn.Net {
	quantised := nn.New(n.Rows, n.Groups)
	weights := n.split(n.Weights)
	for i, x := range weights.embedding {
		quantised.Rows[i/width][i%width] = toFixed(x, nn.One)
	}
	quantiseDense(&quantised.Hidden, weights.hidden)
	quantiseDense(&quantised.Out, weights.out)
	return quantised
}

func quantiseDense(dense *nn.Dense, weights []float32) {
	biasStart := len(weights) - denseWidth
	for i, x := range weights[:biasStart] {
		input, output := i/denseWidth, i%denseWidth
		dense.Weights[input/2][output][input%2] = toFixed(x, nn.DenseOne)
	}
	for i, x := range weights[biasStart:] {
		// The extra half makes the layer's final shift round to the nearest value.
		dense.Bias[i] = int32(x*nn.One*nn.DenseOne) + nn.DenseOne/2
	}
}

// toFixed returns the nearest fixed-point number to x, where one is the value that stands for 1.
func toFixed(x, one float32) int16 {
	return int16(math.RoundToEven(float64(min(max(x*one, -math.MaxInt16), math.MaxInt16))))
}
