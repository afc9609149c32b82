package learn

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"

	"jadewar/fourstate/bot/internal/nn"
	"jadewar/internal/base/parallel"
)

// An Example is a training input together with its loss function.
type Example struct {
	Input nn.Input
	// Loss returns the loss for the net's outputs, and writes its gradient to grads, which start at zero.
	Loss func(outputs, grads []Output) float64
}

// An OptimizerConfig holds the settings of the optimiser, which is AdamW.
type OptimizerConfig struct {
	BatchSize    int
	LearningRate float64
	WeightDecay  float64
}

// The fixed settings of AdamW.
const (
	beta1         = 0.9
	beta2         = 0.998
	epsilon       = 1e-7
	warmUpBatches = 200 // The learning rate rises linearly over this many batches.
)

// A Trainer holds the buffers that training needs on each core. The zero value is ready to use.
type Trainer struct{ workers []worker }

// Fit shuffles the examples, trains the net on them for one epoch, and returns their mean loss.
func (t *Trainer) Fit(n *Net, examples []Example, config OptimizerConfig, rng *rand.Rand) float64 {
	t.workers = resize(t.workers, runtime.GOMAXPROCS(0))
	for i := range t.workers {
		t.workers[i].weightGrads = resize(t.workers[i].weightGrads, len(n.Weights))
	}
	rng.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
	losses := make([]float64, len(examples))
	batches := max(len(examples)/config.BatchSize, 1)
	for batch := range batches {
		start, end := batch*len(examples)/batches, (batch+1)*len(examples)/batches
		parallel.For(end-start, func(core, i int) {
			w := &t.workers[core]
			example := &examples[start+i]
			outputs := w.forward(n, &example.Input)
			w.outputGrads = resize(w.outputGrads, len(outputs))
			clear(w.outputGrads)
			losses[start+i] = example.Loss(outputs, w.outputGrads)
			w.backward(n, &example.Input)
		})
		t.update(n, config, end-start)
	}
	var total float64
	for _, loss := range losses {
		total += loss
	}
	return total / float64(max(len(examples), 1))
}

// update applies one AdamW update with the gradients that the workers have collected, and clears those gradients.
func (t *Trainer) update(n *Net, config OptimizerConfig, batchSize int) {
	const (
		chunkSize = 4096 // the number of weights in one job
		// gradOffset keeps the moments of an unused row from becoming subnormal numbers, which are very slow.
		gradOffset = 1e-15
	)
	if n.gradMean == nil {
		n.gradMean = make([]float32, len(n.Weights))
		n.gradSquareMean = make([]float32, len(n.Weights))
	}
	n.updates++
	updates := float64(n.updates)
	rate := config.LearningRate * min(updates/warmUpBatches, 1)
	correctedRate := float32(rate * math.Sqrt(1-math.Pow(beta2, updates)) / (1 - math.Pow(beta1, updates)))
	decay := float32(1 - rate*config.WeightDecay)
	perExample := 1 / float32(max(batchSize, 1))
	parallel.For((len(n.Weights)+chunkSize-1)/chunkSize, func(_, chunk int) {
		var buffer [chunkSize]float32
		start := chunk * chunkSize
		grads := buffer[:min(chunkSize, len(n.Weights)-start)]
		for i := range t.workers {
			gather(grads, t.workers[i].weightGrads, []term{{offset: int32(start), amount: perExample}})
			clear(t.workers[i].weightGrads[start:][:len(grads)])
		}
		weights := n.Weights[start:][:len(grads)]
		mean := n.gradMean[start:][:len(grads)]
		squareMean := n.gradSquareMean[start:][:len(grads)]
		for i, g := range grads {
			g += gradOffset
			mean[i] += (1 - beta1) * (g - mean[i])
			squareMean[i] += (1 - beta2) * (g*g - squareMean[i])
			weights[i] = weights[i]*decay - correctedRate*mean[i]/(float32(math.Sqrt(float64(squareMean[i])))+epsilon)
		}
	})
}

// Softmax turns logits into probabilities, in place.
func Softmax(logits []float32) {
	maxLogit := slices.Max(logits)
	var sum float32
	for i, x := range logits {
		logits[i] = float32(math.Exp(float64(x - maxLogit)))
		sum += logits[i]
	}
	for i := range logits {
		logits[i] /= sum
	}
}
