package network

import "jadewar/jade/bot/internal/playout"

const (
	// maxActivation bounds the outputs of a layer, so that the next layer's sums fit in 32 bits.
	maxActivation = 1 << 14
	// cellsPerTile is the number of cells that the AVX2 kernel processes at once.
	cellsPerTile = 4
)

// A neighbourhood holds the offsets from a cell's index to itself and to its six neighbours.
type neighbourhood = [playout.NeighbourhoodSize]int

// A layer holds the weights of one convolution. They are stored twice, in the layout that each kernel needs.
type layer struct {
	// inputPairs has the weights of two inputs next to each other, for the AVX2 instruction VPMADDWD.
	inputPairs [WindowSize / 2][Channels][2]int16
	// outputPairs has the weights of two outputs in the halves of one word, so that the plain kernel computes both
	// with one multiplication.
	outputPairs [WindowSize][Channels / 2]int64
	// residualMask selects the input that is added to the output. It is all ones in a residual layer, and zero in
	// any other.
	residualMask int16
}

// setWeights fills a new layer from one row of weights for each input.
func (l *layer) setWeights(rows [][Channels]int16, isResidual bool) {
	if isResidual {
		l.residualMask = -1
	}
	for in, row := range rows {
		for out, weight := range row {
			l.inputPairs[in/2][out][in%2] = weight
			l.outputPairs[in][out/2] += int64(weight) << (out % 2 * 32)
		}
	}
}

// kernels are the inner loops of the network. There is a version in plain Go and a version in AVX2 assembly. They give
// the same results, as long as no sum over a window overflows 32 bits.
type kernels struct {
	// convolve applies a layer and a leaky ReLU to the given cells, whose number must be a multiple of cellsPerTile.
	convolve func(out, in []playout.Features, cells []uint16, offsets *neighbourhood, l *layer, bias *[Channels]int32)
	// pool finds the sum and the maximum of each channel. A maximum is at least zero.
	pool func(sums, maxima *[Channels]int32, in []playout.Features)
	// dense applies a fully connected layer, which has one row of weights for each input. The sums start at one half,
	// so that a shift by weightBits rounds them to the nearest integer.
	dense func(sums *[Channels]int32, in *[ContextSize]int32, weights *[ContextSize][Channels]int16)
}

var (
	plainKernels = kernels{convolve: convolvePlain, pool: poolPlain, dense: densePlain}
	// fastestKernels is replaced at start-up if the processor has AVX2.
	fastestKernels = &plainKernels
)

func convolvePlain(
	out, in []playout.Features, cells []uint16, offsets *neighbourhood, l *layer, bias *[Channels]int32,
) {
	for _, cell := range cells {
		var s0, s1, s2, s3, s4, s5, s6, s7 int64 // Each holds the sums of two output channels.
		for neighbour, offset := range offsets {
			weights := (*[Channels][Channels / 2]int64)(l.outputPairs[neighbour*Channels:])
			for channel, activation := range &in[int(cell)+offset] {
				a, w := int64(activation), &weights[channel]
				s0, s1, s2, s3 = s0+a*w[0], s1+a*w[1], s2+a*w[2], s3+a*w[3]
				s4, s5, s6, s7 = s4+a*w[4], s5+a*w[5], s6+a*w[6], s7+a*w[7]
			}
		}
		for pair, packed := range [...]int64{s0, s1, s2, s3, s4, s5, s6, s7} {
			// A negative low half has borrowed one from the high half. Adding 1<<31 gives that back.
			low, high := int32(packed), int32((packed+1<<31)>>32)
			out[cell][2*pair] = activate(low + bias[2*pair])
			out[cell][2*pair+1] = activate(high + bias[2*pair+1])
		}
		if l.residualMask != 0 {
			for channel, activation := range &in[cell] {
				out[cell][channel] = min(out[cell][channel]+activation, maxActivation-1)
			}
		}
	}
}

// activate rescales a weighted sum, clamps it, and applies the leaky ReLU.
func activate(sum int32) int16 {
	a := int16(min(max(sum>>weightBits, -maxActivation), maxActivation-1))
	return max(a, a>>leakBits)
}

func poolPlain(sums, maxima *[Channels]int32, in []playout.Features) {
	// Two channels are handled in each pass over the board, for speed.
	for i := 0; i < Channels; i += 2 {
		var sum0, sum1, max0, max1 int32
		for cell := range in {
			a0, a1 := int32(in[cell][i]), int32(in[cell][i+1])
			sum0, sum1 = sum0+a0, sum1+a1
			max0, max1 = max(max0, a0), max(max1, a1)
		}
		sums[i], sums[i+1] = sum0, sum1
		maxima[i], maxima[i+1] = max0, max1
	}
}

func densePlain(sums *[Channels]int32, in *[ContextSize]int32, weights *[ContextSize][Channels]int16) {
	const half = WeightScale / 2
	// Four sums at a time stay in registers.
	for out := 0; out < Channels; out += 4 {
		var s0, s1, s2, s3 int32 = half, half, half, half
		for i, a := range in {
			w := (*[4]int16)(weights[i][out:])
			s0, s1, s2, s3 = s0+a*int32(w[0]), s1+a*int32(w[1]), s2+a*int32(w[2]), s3+a*int32(w[3])
		}
		sums[out], sums[out+1], sums[out+2], sums[out+3] = s0, s1, s2, s3
	}
}
