package learn

import (
	"slices"

	"jadewar/fourstate/bot/internal/nn"
)

// An Output is a net's result for one sample, or the gradient of a loss with respect to that result.
type Output = [denseWidth]float32

// A worker holds one goroutine's buffers for backpropagation.
//
// The forward pass records the non-zero inputs of every layer as a list of terms, and the backward pass reads those
// lists again. List i belongs to part i of the input. The lists after those belong to the samples, each of which has
// one for the hidden layer and then one for the output layer.
type worker struct {
	weightGrads []float32 // the gradient of each weight, added up over the worker's examples
	sums        []float32 // the sum of embedding rows for each part
	sumGrads    []float32
	outputs     []Output
	outputGrads []Output
	terms       []term
	listEnds    []int // the index in terms at which each list ends
	products    []float32
}

// resize returns a slice of length n, and reuses the memory of s if that is large enough.
func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// endList finishes the current list of terms and returns it.
func (w *worker) endList() []term {
	w.listEnds = append(w.listEnds, len(w.terms))
	return w.list(len(w.listEnds) - 1)
}

// list returns the terms of list i. List 0 belongs to nn.EmptyPart, and is never read.
func (w *worker) list(i int) []term { return w.terms[w.listEnds[i-1]:w.listEnds[i]] }

// relu records and returns the terms of a dense layer: one for each positive input, and a last one for the bias.
func (w *worker) relu(inputs []float32) []term {
	n := len(w.terms)
	terms := slices.Grow(w.terms, len(inputs)+1)[:n+len(inputs)+1]
	for i, x := range inputs {
		// Every term is written, and is overwritten unless it is positive. This avoids an unpredictable branch.
		terms[n] = term{offset: int32(i * denseWidth), amount: x}
		n += oneIfPositive(x)
	}
	terms[n] = term{offset: int32(len(inputs) * denseWidth), amount: 1}
	w.terms = terms[:n+1]
	return w.endList()
}

func oneIfPositive(x float32) int {
	if x > 0 {
		return 1
	}
	return 0
}

// baseTerms returns the terms that select a part's two bases from the table of sums.
func baseTerms(part nn.Part) []term {
	return []term{
		{offset: int32(part.Bases[0]) * width, amount: 1},
		{offset: int32(part.Bases[1]) * width, amount: 1},
	}
}

// forward returns the net's output for each sample.
func (w *worker) forward(n *Net, in *nn.Input) []Output {
	weights := n.split(n.Weights)
	w.sums = resize(w.sums, len(in.Parts)*width)
	w.outputs = resize(w.outputs, len(in.Samples))
	w.terms = w.terms[:0]
	w.listEnds = append(w.listEnds[:0], 0)
	clear(w.sums)
	clear(w.outputs)
	for part := nn.EmptyPart + 1; part < len(in.Parts); part++ {
		for _, f := range in.PartFeatures(part) {
			amount := float32(f.Amount) * (1.0 / nn.ProbOne)
			w.terms = append(w.terms, term{offset: int32(f.Row) * width, amount: amount})
		}
		sum := w.sums[part*width:][:width]
		gather(sum, w.sums, baseTerms(in.Parts[part]))
		gather(sum, weights.embedding, w.endList())
	}
	for i, firstPart := range in.Samples {
		var hidden Output
		gather(hidden[:], weights.hidden, w.relu(w.sums[int(firstPart)*width:][:n.Groups*width]))
		gather(w.outputs[i][:], weights.out, w.relu(hidden[:]))
	}
	return w.outputs
}

// backward propagates w.outputGrads back through the net, and adds the result to w.weightGrads. The input must be the
// one that forward has just run.
func (w *worker) backward(n *Net, in *nn.Input) {
	weights, grads := n.split(n.Weights), n.split(w.weightGrads)
	w.sumGrads = resize(w.sumGrads, len(w.sums))
	clear(w.sumGrads)
	for i, firstPart := range in.Samples {
		var hiddenGrad Output
		hiddenList := len(in.Parts) + 2*i
		w.backwardDense(hiddenGrad[:], weights.out, grads.out, &w.outputGrads[i], w.list(hiddenList+1))
		sumGrad := w.sumGrads[int(firstPart)*width:]
		w.backwardDense(sumGrad, weights.hidden, grads.hidden, &hiddenGrad, w.list(hiddenList))
	}
	for part := len(in.Parts) - 1; part > nn.EmptyPart; part-- {
		sumGrad := w.sumGrads[part*width:][:width]
		scatter(sumGrad, w.sumGrads, baseTerms(in.Parts[part]))
		scatter(sumGrad, grads.embedding, w.list(part))
	}
}

// backwardDense propagates outputGrad through one dense layer, and adds the results to inputGrads and weightGrads.
func (w *worker) backwardDense(inputGrads, weights, weightGrads []float32, outputGrad *Output, inputs []term) {
	scatter(outputGrad[:], weightGrads, inputs)
	w.products = resize(w.products, len(inputs))
	dotProducts(w.products, weights, inputs, outputGrad)
	withoutBias := inputs[:len(inputs)-1]
	for i, t := range withoutBias {
		inputGrads[uint32(t.offset)/denseWidth] += w.products[i]
	}
}
