package main

import (
	"math"

	"jadewar/jade"
	"jadewar/jade/bot/internal/network"
	"jadewar/jade/bot/internal/playout"
)

const (
	// valueWeight is the weight of the value loss, relative to the policy loss.
	valueWeight = 3
	// epsilon keeps probabilities away from zero.
	epsilon = 1e-9

	// The inputs of the value head are the globals, the sums of the value channels, and their maxima.
	// The first global is the log-odds that the role on turn wins a playout.
	playoutLogOddsInput = 0
	firstSumInput       = network.NumGlobals
	firstMaxInput       = firstSumInput + network.ValueChannels
)

// A backprop computes gradients by backpropagation, for one size of board. Its forward pass is the floating-point
// equivalent of [network.Evaluator.Evaluate].
//
// The activations of a layer, and their gradients, are each stored as a tensor: a flat slice that has one row of
// channels for each cell of the grid, including the border. All gradients are those of the loss.
type backprop struct {
	*playout.Sampler
	cellOffsets   []int32                   // the offset in a tensor of each cell of the board
	paddedOffsets []int32                   // cellOffsets, with repeats that make its length suit matMul
	window        [network.WindowSize]int32 // the offsets from a cell to the activations that a layer reads for it

	activations    [network.NumLayers + 1][]float32 // the input of each layer, and the output of the last
	activationGrad []float32                        // the gradient at the layer that the backward pass has reached
	// scratch has a row for each of paddedOffsets, with no border, because matMul needs consecutive rows. It holds a
	// layer's weighted sums in the forward pass, and gradients in the backward pass.
	scratch []row

	headInput [network.NumHeadInputs]float32
	argMax    [network.ValueChannels]int32 // the offset of the cell at which each value channel is largest
	hidden    row                          // the activations of the value head's hidden layer
}

func newBackprop(start playout.Position, seed uint64) *backprop {
	b := &backprop{Sampler: playout.NewSampler(start, seed), activationGrad: make([]float32, start.Area*channels)}
	for _, cell := range b.Cells {
		b.paddedOffsets = append(b.paddedOffsets, int32(cell)*int32(channels))
	}
	for i := 0; len(b.paddedOffsets)%rowsPerTile != 0; i++ {
		b.paddedOffsets = append(b.paddedOffsets, b.paddedOffsets[i])
	}
	b.cellOffsets = b.paddedOffsets[:len(b.Cells)]
	for l := range b.activations {
		b.activations[l] = make([]float32, start.Area*channels)
	}
	b.scratch = make([]row, len(b.paddedOffsets))
	return b
}

// rowAt returns the channels of the cell at an offset in a tensor.
func rowAt(tensor []float32, offset int32) *row { return (*row)(tensor[offset:]) }

// slopeBySign holds the slope of the leaky ReLU for each value of a float's sign bit.
var slopeBySign = [2]float32{1, 1.0 / network.LeakDivisor}

// reluSlope returns the slope of the leaky ReLU at x. It uses a table because a branch here would be unpredictable.
func reluSlope(x float32) float32 { return slopeBySign[math.Float32bits(x)>>31] }

// forward runs the network, and returns the log-odds in base 2 that the role on turn wins. It leaves the activations
// in b for the backward pass.
func (b *backprop) forward(w *matrix, stats *playout.Stats, turn jade.Role) float32 {
	b.setInputs(stats, turn)
	for l := range network.NumLayers {
		b.forwardLayer(l, w[l*network.LayerRows:])
	}
	b.pool()
	// The value head learns only a correction, which is added to the log-odds of the playouts.
	logOdds := b.headInput[playoutLogOddsInput]
	for i, sum := range dense(b.headInput[:], w[network.FirstHiddenRow:]) {
		b.hidden[i] = max(sum, 0)
		logOdds += b.hidden[i] * w[network.OutputRow][i]
	}
	return logOdds
}

func (b *backprop) setInputs(stats *playout.Stats, turn jade.Role) {
	for neighbour, offset := range stats.Neighbourhood(b.Stride) {
		for channel := range channels {
			b.window[neighbour*channels+channel] = int32(offset*channels + channel)
		}
	}
	for i, cell := range b.Cells {
		in := rowAt(b.activations[0], b.cellOffsets[i])
		for channel, feature := range &stats.Features[cell] {
			in[channel] = float32(feature) / network.ActivationScale
		}
	}
	clear(b.headInput[:])
	for i, feature := range network.GlobalFeatures(stats, turn) {
		b.headInput[i] = float32(feature) / network.ActivationScale
	}
}

func (b *backprop) forwardLayer(l int, weights []row) {
	bias := dense(b.headInput[:network.NumGlobals], weights[network.WindowSize:])
	for i := range b.scratch {
		b.scratch[i] = bias
	}
	matMul(b.scratch, b.activations[l], b.paddedOffsets, b.window[:], weights)
	for i, offset := range b.cellOffsets {
		out := rowAt(b.activations[l+1], offset)
		for channel, sum := range &b.scratch[i] {
			out[channel] = sum * reluSlope(sum)
		}
	}
}

// pool stores the scaled sum and the maximum of each value channel in b.headInput.
func (b *backprop) pool() {
	sums, maxima := b.headInput[firstSumInput:], b.headInput[firstMaxInput:]
	scale := 1 / float32(network.PoolDivisor(b.Size))
	for _, offset := range b.cellOffsets {
		for i, activation := range rowAt(b.activations[network.NumLayers], offset)[network.PolicyChannels:] {
			sums[i] += activation * scale
			if activation > maxima[i] {
				maxima[i], b.argMax[i] = activation, offset
			}
		}
	}
}

// dense applies a fully connected layer, which has one row of weights for each input.
func dense(inputs []float32, weights []row) (sums row) {
	for i, in := range inputs {
		addScaled(&sums, in, &weights[i])
	}
	return sums
}

// A loss holds the cross-entropy of the value and of the policy, in bits.
type loss struct{ value, policy float64 }

// backpropagate adds the gradient of one sample to gradient, and returns the sample's loss. The argument transposed
// must be the result of transposeLayers(w).
func (b *backprop) backpropagate(w, transposed, gradient *matrix, stats *playout.Stats, s *sample) loss {
	predicted := 1 / (1 + math.Exp2(-float64(b.forward(w, stats, b.Turn))))
	target := float64(s.Value)
	valueLoss := -target*math.Log2(predicted+epsilon) - (1-target)*math.Log2(1-predicted+epsilon)
	// For a sigmoid with a cross-entropy loss, the gradient of the log-odds is the prediction minus the target.
	b.backwardValue(w, gradient, valueWeight*(float32(predicted)-s.Value))
	policyLoss := b.backwardPolicy(stats, s)
	b.backwardLayers(transposed, gradient)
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
	var inputGrad [network.NumHeadInputs]float32
	for i, in := range b.headInput {
		addScaled(&gradient[network.FirstHiddenRow+i], in, &hiddenGrad)
		for unit, grad := range hiddenGrad {
			inputGrad[i] += grad * w[network.FirstHiddenRow+i][unit]
		}
	}

	// The gradient of a sum goes to every cell. The gradient of a maximum goes only to the cell that had it.
	var cellGrad row
	for i := range network.ValueChannels {
		cellGrad[network.PolicyChannels+i] = inputGrad[firstSumInput+i] / float32(network.PoolDivisor(b.Size))
	}
	for _, offset := range b.cellOffsets {
		*rowAt(b.activationGrad, offset) = cellGrad
	}
	for i := range network.ValueChannels {
		// A maximum starts at zero. If no cell exceeded that, it depends on no cell, and argMax is out of date.
		if b.headInput[firstMaxInput+i] > 0 {
			rowAt(b.activationGrad, b.argMax[i])[network.PolicyChannels+i] += inputGrad[firstMaxInput+i]
		}
	}
}

// backwardPolicy stores the gradient of the logits in b.activationGrad, and returns the policy loss. The softmax covers
// only the moves that were searched, because treating the others as average would flatten the policy.
func (b *backprop) backwardPolicy(stats *playout.Stats, s *sample) (policyLoss float64) {
	logits := b.activations[network.NumLayers]
	index := func(t policyTarget) int { return t.Move.Cell()*channels + stats.Colour(t.Move) }
	var total float64
	for _, t := range s.Moves {
		total += math.Exp2(float64(logits[index(t)]))
	}
	for _, t := range s.Moves {
		logit := float64(logits[index(t)])
		b.activationGrad[index(t)] = float32(math.Exp2(logit)/total+epsilon) - t.Share
		policyLoss -= float64(t.Share) * logit
	}
	return policyLoss + math.Log2(total)
}

// backwardLayers propagates b.activationGrad back through the convolutions, and adds to the gradient of their weights.
func (b *backprop) backwardLayers(transposed, gradient *matrix) {
	for i, offset := range b.cellOffsets {
		b.scratch[i] = *rowAt(b.activationGrad, offset)
	}
	for l := network.NumLayers - 1; l >= 0; l-- {
		var biasGrad row
		for i, offset := range b.cellOffsets {
			grad := &b.scratch[i]
			for channel, activation := range rowAt(b.activations[l+1], offset) {
				grad[channel] *= reluSlope(activation)
				biasGrad[channel] += grad[channel]
			}
			*rowAt(b.activationGrad, offset) = *grad
		}
		layerGrad := gradient[l*network.LayerRows:]
		// The two lists of offsets are in the opposite order to that in forwardLayer, which transposes the matrix of
		// inputs. The product then has a row for each input of the window, summed over all the cells.
		matMul(layerGrad, b.activations[l], b.window[:], b.cellOffsets, b.scratch)
		for i, global := range b.headInput[:network.NumGlobals] {
			addScaled(&layerGrad[network.WindowSize+i], global, &biasGrad)
		}
		clear(b.scratch)
		// The first layer reads the features, which are not learnt and so need no gradient.
		if l > 0 {
			matMul(b.scratch, b.activationGrad, b.paddedOffsets, b.window[:], transposed[l*network.LayerRows:])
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
