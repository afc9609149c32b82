// Package nn runs small neural nets in integers, so that they give the same answers on every machine.
//
// A net adds up a row of weights for each feature of a case, and passes the sum
// through two dense layers, with a ReLU before each.
package nn

import "slices"

// The sizes of the layers.
const (
	Width  = 128 // of a sum of rows
	Narrow = 32  // of the hidden layer and of the output
)

// The fixed points.
const (
	One       = 1 << 10 // in a row, a sum and an output
	DenseOne  = 1 << denseBits
	denseBits = 12
)

// An Output is what a dense layer gives.
type Output [Narrow]int16

// A Dense layer has its weights by pair of inputs, then by output, as the processor multiplies them.
type Dense struct {
	Weights [][Narrow][2]int16
	Bias    [Narrow]int32 // in units of One times DenseOne
}

// A Net is only read, so any number of goroutines may run it.
type Net struct {
	Rows        [][Width]int16
	Hidden, Out Dense
}

// New returns a net of zeros, whose hidden layer reads a number of sums side by side.
func New(rows, groups int) *Net {
	return &Net{
		Rows:   make([][Width]int16, rows),
		Hidden: Dense{Weights: make([][Narrow][2]int16, groups*Width/2)},
		Out:    Dense{Weights: make([][Narrow][2]int16, Narrow/2)},
	}
}

// Groups returns how many parts make a case.
func (n *Net) Groups() int { return 2 * len(n.Hidden.Weights) / Width }

// A Runner is one goroutine's memory for running nets.
type Runner struct {
	sums    []int16
	hidden  Output
	outputs []Output
}

// Run returns an output for each case. They last until the next call.
func (r *Runner) Run(n *Net, in *Input) []Output {
	r.sums = slices.Grow(r.sums[:0], len(in.Parts)*Width)[:len(in.Parts)*Width]
	r.outputs = slices.Grow(r.outputs[:0], len(in.Cases))[:len(in.Cases)]
	sum := func(part uint16) *[Width]int16 { return (*[Width]int16)(r.sums[int(part)*Width:]) }
	clear(sum(0)[:])
	for part := 1; part < len(in.Parts); part++ {
		bases := in.Parts[part].Bases
		addRows(sum(uint16(part)), sum(bases[0]), sum(bases[1]), n.Rows, in.Of(part))
	}
	for i, first := range in.Cases {
		n.Hidden.apply(&r.hidden, r.sums[int(first)*Width:][:2*len(n.Hidden.Weights)])
		n.Out.apply(&r.outputs[i], r.hidden[:])
	}
	return r.outputs
}

func addRowsGo(sum, a, b *[Width]int16, rows [][Width]int16, features []Feature) {
	for i := range sum {
		sum[i] = a[i] + b[i]
	}
	for _, f := range features {
		amount := int32(f.Amount)
		for i, w := range &rows[f.Row] {
			sum[i] += int16((int32(w)*amount + 1<<14) >> 15)
		}
	}
}

func (d *Dense) applyGo(out *Output, in []int16) {
	sums := d.Bias
	for pair := range d.Weights {
		if x, y := int32(max(in[2*pair], 0)), int32(max(in[2*pair+1], 0)); x|y != 0 {
			for i, w := range &d.Weights[pair] {
				sums[i] += x*int32(w[0]) + y*int32(w[1])
			}
		}
	}
	for i, sum := range sums {
		out[i] = int16(min(max(sum>>denseBits, -1<<15), 1<<15-1))
	}
}
