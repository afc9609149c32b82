// Package nn runs the small neural nets of the war's bot. It uses fixed-point integers, so that the results are the
// same on every machine.
//
// The input of a net is sparse. The first layer is an embedding table, from which one row is added up for each feature
// that is present. Two dense layers follow, with a ReLU before each. Start reading at [Input] and [Runner.Run].
package nn

import (
	"math"
	"slices"
)

// The sizes of the layers. The assembly code depends on them.
const (
	Width      = 128 // the length of an embedding row
	DenseWidth = 32  // the number of outputs of each dense layer
)

// The fixed-point values of 1.
const (
	One       = 1 << 10        // in embedding rows, their sums and the outputs of layers
	DenseOne  = 1 << denseBits // in the weights of dense layers
	denseBits = 12
)

// An Output is the result of a dense layer, in units of [One].
type Output [DenseWidth]int16

// A Dense is a fully connected layer.
type Dense struct {
	// Weights is indexed by the pair of inputs, the output, and the input within the pair. This is the order that the
	// AVX2 instruction VPMADDWD needs.
	Weights [][DenseWidth][2]int16
	Bias    [DenseWidth]int32 // in units of One times DenseOne
}

// A Net holds weights. Running it does not change it, so any number of goroutines may share it.
type Net struct {
	Rows        [][Width]int16 // the embedding table
	Hidden, Out Dense
}

// New returns a net whose weights are zero. The input of its hidden layer is the concatenation of groups sums of rows.
func New(rows, groups int) *Net {
	return &Net{
		Rows:   make([][Width]int16, rows),
		Hidden: Dense{Weights: make([][DenseWidth][2]int16, groups*Width/2)},
		Out:    Dense{Weights: make([][DenseWidth][2]int16, DenseWidth/2)},
	}
}

// Groups returns the number of parts in each sample of the net's input.
func (n *Net) Groups() int { return 2 * len(n.Hidden.Weights) / Width }

// A Runner holds the buffers for running nets. Each goroutine needs its own.
type Runner struct {
	sums    []int16 // Width numbers for each part of the input
	hidden  Output
	outputs []Output
}

// Run returns the net's output for each sample. The result is valid until the next call.
func (r *Runner) Run(n *Net, in *Input) []Output {
	r.sums = slices.Grow(r.sums[:0], len(in.Parts)*Width)[:len(in.Parts)*Width]
	r.outputs = slices.Grow(r.outputs[:0], len(in.Samples))[:len(in.Samples)]
	sum := func(part uint16) *[Width]int16 { return (*[Width]int16)(r.sums[int(part)*Width:]) }
	clear(sum(EmptyPart)[:])
	for part := EmptyPart + 1; part < len(in.Parts); part++ {
		bases := in.Parts[part].Bases
		addRows(sum(uint16(part)), sum(bases[0]), sum(bases[1]), n.Rows, in.PartFeatures(part))
	}
	for i, firstPart := range in.Samples {
		n.Hidden.apply(&r.hidden, r.sums[int(firstPart)*Width:][:2*len(n.Hidden.Weights)])
		n.Out.apply(&r.outputs[i], r.hidden[:])
	}
	return r.outputs
}

// addRowsGo sets sum to a plus b plus the scaled row of each feature. It rounds and overflows exactly as the assembly
// version does.
func addRowsGo(sum, a, b *[Width]int16, rows [][Width]int16, features []Feature) {
	for i := range sum {
		sum[i] = a[i] + b[i]
	}
	for _, f := range features {
		amount := int32(f.Amount)
		for i, w := range &rows[f.Row] {
			sum[i] += int16((int32(w)*amount + 1<<14) >> 15) // This is the rounded product that VPMULHRSW computes.
		}
	}
}

// applyGo applies a ReLU to in, and writes the layer's result to out.
func (d *Dense) applyGo(out *Output, in []int16) {
	sums := d.Bias
	for pair := range d.Weights {
		x, y := int32(max(in[2*pair], 0)), int32(max(in[2*pair+1], 0))
		if x|y == 0 {
			continue
		}
		for i, w := range &d.Weights[pair] {
			sums[i] += x*int32(w[0]) + y*int32(w[1])
		}
	}
	for i, sum := range sums {
		out[i] = int16(min(max(sum>>denseBits, math.MinInt16), math.MaxInt16))
	}
}
