package main

import (
	"math"
	"slices"

	"jadewar/jade"
	"jadewar/jade/bot/internal/network"
	"jadewar/jade/bot/internal/playout"
)

const (
	// valueWeight is the weight of the value loss, relative to the policy loss.
	valueWeight = 3
	// epsilon keeps probabilities away from zero.
	epsilon = 1e-9
)

// A backprop computes gradients by backpropagation. Its forward pass is the floating-point equivalent of
// [network.Evaluator.Evaluate]. All gradients are those of the loss.
//
// Each slice of rows has one for each cell of the board, and then some padding to make its length suit matMul.
type backprop struct {
	activations [network.NumLayers + 1][]row // the input of each layer, and the output of the last
	contexts    [network.NumLayers + 1][network.ContextSize]float32
	sums        [network.NumLayers][]row // the weighted sums of each layer
	hidden      row                      // the activations of the value head's hidden layer

	activationGrad []row // the gradient at the activations that the backward pass has reached
	sumGrad        []row // the gradient at that layer's weighted sums

	grid *playout.Grid
	// tensor holds one slice of rows at a time, laid out as on the grid and with its border of zeros. That is the form
	// that a convolution reads.
	tensor        []float32
	cellOffsets   []int32                   // the offset in tensor of each cell of the board
	paddedOffsets []int32                   // cellOffsets, with repeats for the padding
	window        [network.WindowSize]int32 // the offsets from a cell to the activations that a layer reads for it
}

// These are offsets for matMul.
var (
	contextOffsets = multiples(network.ContextSize, 1)
	zeroOffsets    = multiples(rowsPerTile, 0)
)

// setGrid prepares b for a size of board. It reuses the buffers, so that they stay in the processor's cache.
func (b *backprop) setGrid(grid *playout.Grid) {
	b.grid = grid
	b.paddedOffsets = b.paddedOffsets[:0]
	for i := 0; i < len(grid.Cells) || i%rowsPerTile != 0; i++ {
		b.paddedOffsets = append(b.paddedOffsets, int32(grid.Cells[i%len(grid.Cells)])*int32(channels))
	}
	b.cellOffsets = b.paddedOffsets[:len(grid.Cells)]
	b.tensor = resize(b.tensor, grid.Area*channels)
	clear(b.tensor)
	n := len(b.paddedOffsets)
	for l := range b.activations {
		b.activations[l] = resize(b.activations[l], n)
	}
	for l := range b.sums {
		b.sums[l] = resize(b.sums[l], n)
	}
	b.activationGrad = resize(b.activationGrad, n)
	b.sumGrad = resize(b.sumGrad, n)
}

func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// onBoard returns the rows without their padding.
func (b *backprop) onBoard(rows []row) []row { return rows[:len(b.cellOffsets)] }

// fillTensor copies the rows to b.tensor.
func (b *backprop) fillTensor(rows []row) {
	for i, offset := range b.cellOffsets {
		// Copying through a variable lets the compiler see that the two rows do not overlap.
		r := rows[i]
		*(*row)(b.tensor[offset:]) = r
	}
}

// forward runs the network, and returns the log-odds in base 2 that the role on turn wins. It leaves the activations
// in b for the backward pass.
func (b *backprop) forward(w *matrix, stats *playout.Stats, turn jade.Role) float32 {
	b.setInputs(stats, turn)
	for l := range network.NumLayers {
		b.forwardLayer(l, layerRows(w, l))
	}
	// The value head learns only a correction. It is added to the first global, which is the log-odds of the playouts.
	logOdds := b.contexts[0][0]
	for i, sum := range b.applyContext(network.NumLayers, w[network.FirstHiddenRow:]) {
		b.hidden[i] = max(sum, 0)
		logOdds += b.hidden[i] * w[network.OutputRow][i]
	}
	return logOdds
}

func (b *backprop) setInputs(stats *playout.Stats, turn jade.Role) {
	b.setGrid(stats.Grid)
	for neighbour, offset := range stats.Neighbourhood(stats.Stride) {
		for channel := range channels {
			b.window[neighbour*channels+channel] = int32(offset*channels + channel)
		}
	}
	for i, cell := range stats.Cells {
		in := &b.activations[0][i]
		for channel, feature := range &stats.Features[cell] {
			in[channel] = float32(feature) / network.ActivationScale
		}
	}
	for i, feature := range network.GlobalFeatures(stats, turn) {
		for l := range b.contexts {
			b.contexts[l][i] = float32(feature) / network.ActivationScale
		}
	}
}

// applyContext pools the input of a layer into its context, and returns the context's weighted sums.
func (b *backprop) applyContext(l int, weights []row) row {
	context := b.contexts[l][:]
	sums := (*row)(context[network.FirstSum:])
	pool(sums, (*row)(context[network.FirstMax:]), b.onBoard(b.activations[l]))
	for i := range sums {
		sums[i] *= b.poolScale()
	}
	tile := b.sumGrad[:rowsPerTile] // This is not in use during the forward pass.
	clear(tile)
	matMul(tile, context, zeroOffsets, contextOffsets, weights)
	return tile[0]
}

func (b *backprop) poolScale() float32 { return 1 / float32(network.PoolDivisor(b.grid.Size)) }

func (b *backprop) forwardLayer(l int, weights []row) {
	in, sums, out := b.activations[l], b.sums[l], b.activations[l+1]
	bias := b.applyContext(l, weights[network.WindowSize:])
	for i := range sums {
		sums[i] = bias
	}
	b.fillTensor(in)
	matMul(sums, b.tensor, b.paddedOffsets, b.window[:], weights)
	if network.IsResidual(l) {
		copy(out, in)
	} else {
		clear(out)
	}
	addLeaky(out, sums, sums, leakSlope)
}

// A loss holds the cross-entropy of the value and of the policy, in bits.
type loss struct{ value, policy float64 }

// backpropagate adds the gradient of one sample to gradient, and returns the sample's loss. The argument transposed
// must be the result of transposeLayers(w).
func (b *backprop) backpropagate(
	w, transposed, gradient *matrix, stats *playout.Stats, turn jade.Role, s *sample,
) loss {
	predicted := 1 / (1 + math.Exp2(-float64(b.forward(w, stats, turn))))
	target := float64(s.Value)
	valueLoss := -target*math.Log2(predicted+epsilon) - (1-target)*math.Log2(1-predicted+epsilon)
	// For a sigmoid with a cross-entropy loss, the gradient of the log-odds is the prediction minus the target.
	b.backwardValue(w, gradient, valueWeight*(float32(predicted)-s.Value))
	policyLoss := b.backwardPolicy(stats, s)
	b.backwardLayers(w, transposed, gradient)
	return loss{value: valueLoss, policy: policyLoss}
}

// backwardValue propagates the gradient of the log-odds back through the value head. It adds to the gradient of the
// head's weights, and overwrites b.activationGrad.
func (b *backprop) backwardValue(w, gradient *matrix, logOddsGrad float32) {
	addScaled(&gradient[network.OutputRow], logOddsGrad, &b.hidden)
	var hiddenGrad row
	for unit, activation := range b.hidden {
		if activation > 0 {
			hiddenGrad[unit] = logOddsGrad * w[network.OutputRow][unit]
		}
	}
	clear(b.activationGrad)
	b.backwardContext(network.NumLayers, w[network.FirstHiddenRow:], gradient[network.FirstHiddenRow:], hiddenGrad)
}

// backwardContext propagates the gradient of the result of applyContext. It adds to the gradient of the weights, and
// to b.activationGrad.
func (b *backprop) backwardContext(l int, weights, weightGrad []row, resultGrad row) {
	context := b.contexts[l][:]
	matMul(weightGrad, context, contextOffsets, zeroOffsets[:1], []row{resultGrad})
	var sumGrad, maxGrad row
	for i := range channels {
		sumGrad[i] = dot(&resultGrad, &weights[network.FirstSum+i]) * b.poolScale()
		maxGrad[i] = dot(&resultGrad, &weights[network.FirstMax+i])
	}
	unpool(b.onBoard(b.activationGrad), b.activations[l], (*row)(context[network.FirstMax:]), &sumGrad, &maxGrad)
}

// logitIndex returns the row and the channel of a move's logit.
func logitIndex(stats *playout.Stats, m playout.Move) (cell, channel int) {
	c := stats.Unpack(m).Cell
	return c.Row*stats.Size.Cols + c.Col, stats.Colour(m)
}

// backwardPolicy adds the gradient of the logits to b.activationGrad, and returns the policy loss. The softmax covers
// only the moves that were searched, because treating the others as average would flatten the policy.
func (b *backprop) backwardPolicy(stats *playout.Stats, s *sample) (policyLoss float64) {
	logits := b.activations[network.NumLayers]
	var total float64
	for _, t := range s.Moves {
		cell, channel := logitIndex(stats, t.Move)
		total += math.Exp2(float64(logits[cell][channel]))
	}
	for _, t := range s.Moves {
		cell, channel := logitIndex(stats, t.Move)
		logit := float64(logits[cell][channel])
		b.activationGrad[cell][channel] += float32(math.Exp2(logit)/total+epsilon) - t.Share
		policyLoss -= float64(t.Share) * logit
	}
	return policyLoss + math.Log2(total)
}

// backwardLayers propagates b.activationGrad back through the convolutions, and adds to the gradient of their weights.
func (b *backprop) backwardLayers(w, transposed, gradient *matrix) {
	for l := network.NumLayers - 1; l >= 0; l-- {
		clear(b.sumGrad)
		addLeaky(b.sumGrad, b.activationGrad, b.sums[l], leakSlope)
		layerGrad := layerRows(gradient, l)
		// The two lists of offsets are in the opposite order to that in forwardLayer, which transposes the matrix of
		// inputs. The product then has a row for each input of the window, summed over all the cells.
		b.fillTensor(b.activations[l])
		matMul(layerGrad, b.tensor, b.window[:], b.cellOffsets, b.sumGrad)

		if !network.IsResidual(l) {
			clear(b.activationGrad)
		}
		var biasGrad, unused row
		pool(&biasGrad, &unused, b.onBoard(b.sumGrad))
		b.backwardContext(l, layerRows(w, l)[network.WindowSize:], layerGrad[network.WindowSize:], biasGrad)
		// The first layer reads the features, which are not learnt and so need no gradient.
		if l > 0 {
			b.fillTensor(b.sumGrad)
			matMul(b.activationGrad, b.tensor, b.paddedOffsets, b.window[:], layerRows(transposed, l))
		}
	}
}

// transposeLayers returns the weights of the transposed convolutions, which carry a gradient from a layer's output to
// its input. Each neighbour is swapped with the opposite one, and input channels with output channels.
func transposeLayers(w *matrix) *matrix {
	// Entry 0 is the cell itself. The others go round it, so opposite neighbours are three apart.
	oppositeNeighbour := [playout.NeighbourhoodSize]int{0, 4, 5, 6, 1, 2, 3}
	var transposed matrix
	for l := range network.NumLayers {
		src, dst := w[l*network.LayerRows:], transposed[l*network.LayerRows:]
		for neighbour, opposite := range oppositeNeighbour {
			for in := range channels {
				for out, weight := range &src[neighbour*channels+in] {
					dst[opposite*channels+out][in] = weight
				}
			}
		}
	}
	return &transposed
}
