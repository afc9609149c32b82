package learn

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"

	"jadewar/fourstate/bot/internal/nn"
	"jadewar/internal/base/cores"
)

// An Example is something to learn from.
type Example struct {
	Input nn.Input
	// Loss says how wrong the outputs are, and writes the gradient of that into errs, which are zero.
	Loss func(outputs, errs []Output) float64
}

// A Pace is how a net is moved towards its examples, by AdamW.
type Pace struct {
	Batch       int
	Rate, Decay float64
}

// A Trainer is the memory that training needs on each core.
type Trainer struct{ passes []pass }

// Fit goes once through the examples, in a random order, and returns their mean loss.
func (t *Trainer) Fit(n *Net, examples []Example, pace Pace, rng *rand.Rand) float64 {
	t.passes = resize(t.passes, runtime.GOMAXPROCS(0))
	for i := range t.passes {
		t.passes[i].gradient = resize(t.passes[i].gradient, len(n.Weights))
	}
	rng.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
	losses := make([]float64, len(examples))
	batches := max(len(examples)/pace.Batch, 1)
	for b := range batches {
		first, end := b*len(examples)/batches, (b+1)*len(examples)/batches
		cores.Spread(end-first, func(worker, i int) {
			p, e := &t.passes[worker], &examples[first+i]
			outputs := p.forward(n, &e.Input)
			p.errs = resize(p.errs, len(outputs))
			clear(p.errs)
			losses[first+i] = e.Loss(outputs, p.errs)
			p.backward(n, &e.Input)
		})
		t.step(n, pace, end-first)
	}
	var total float64
	for _, loss := range losses {
		total += loss
	}
	return total / float64(max(len(examples), 1))
}

// step moves the weights by the gradients that the passes hold, and leaves those at zero.
func (t *Trainer) step(n *Net, pace Pace, examples int) {
	const keepMean, keepSquare, tiny, slice, warmUp = 0.9, 0.998, 1e-7, 4096, 200
	if n.mean == nil {
		n.mean, n.square = make([]float32, len(n.Weights)), make([]float32, len(n.Weights))
	}
	n.steps++
	rate := pace.Rate * min(float64(n.steps)/warmUp, 1)
	stride := float32(rate * math.Sqrt(1-math.Pow(keepSquare, float64(n.steps))) / (1 - math.Pow(keepMean, float64(n.steps))))
	shrink, share := float32(1-rate*pace.Decay), 1/float32(max(examples, 1))
	cores.Spread((len(n.Weights)+slice-1)/slice, func(_, job int) {
		var room [slice]float32
		at := job * slice
		sum := room[:min(slice, len(n.Weights)-at)]
		for i := range t.passes {
			gather(sum, t.passes[i].gradient, []term{{int32(at), share}})
			clear(t.passes[i].gradient[at:][:len(sum)])
		}
		weights, mean, square := n.Weights[at:][:len(sum)], n.mean[at:][:len(sum)], n.square[at:][:len(sum)]
		for i, g := range sum {
			g += 1e-15 // keeps the means of an unused row from the slow, subnormal numbers
			mean[i] += (1 - keepMean) * (g - mean[i])
			square[i] += (1 - keepSquare) * (g*g - square[i])
			weights[i] = weights[i]*shrink - stride*mean[i]/(float32(math.Sqrt(float64(square[i])))+tiny)
		}
	})
}

// Softmax turns logits into odds, in place.
func Softmax(logits []float32) {
	top := slices.Max(logits)
	var sum float32
	for i, x := range logits {
		logits[i] = float32(math.Exp(float64(x - top)))
		sum += logits[i]
	}
	for i := range logits {
		logits[i] /= sum
	}
}
