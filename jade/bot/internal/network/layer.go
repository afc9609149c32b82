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
}

// setWeights fills a new layer from one row of weights for each input.
func (l *layer) setWeights(rows [][Channels]int16) {
	for in, row := range rows {
		for out, weight := range row {
			l.inputPairs[in/2][out][in%2] = weight
			l.outputPairs[in][out/2] += int64(weight) << (out % 2 * 32)
		}
	}
}

// convolve applies a layer and a leaky ReLU to the given cells, whose number must be a multiple of cellsPerTile.
// It is replaced at start-up if the processor has AVX2. Both versions give the same results, as long as no sum
// overflows 32 bits.
var convolve = convolvePlain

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
	}
}

// activate rescales a weighted sum, clamps it, and applies the leaky ReLU.
func activate(sum int32) int16 {
	a := int16(min(max(sum>>weightBits, -maxActivation), maxActivation-1))
	return max(a, a>>leakBits)
}
