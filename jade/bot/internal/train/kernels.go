package main

import "jadewar/jade/bot/internal/network"

const (
	channels = network.Channels
	// rowsPerTile is the number of rows of its result that the AVX2 version of matMul computes at once.
	rowsPerTile = 4
	// leakSlope is the slope of the leaky ReLU below zero.
	leakSlope = 1.0 / network.LeakDivisor
)

// A row holds one number for each channel.
type row = [channels]float32

// These are the inner loops of training. They are replaced at start-up if the processor has AVX2 and FMA. None of their
// slices may be empty.
var (
	// matMul adds the matrix product A×b to out. The element of A in row i and column k is
	// a[rowOffsets[i]+colOffsets[k]]. Addressing A in this way lets one function do a convolution and both of its
	// gradients. The length of rowOffsets must be a multiple of rowsPerTile.
	matMul = matMulPlain
	// addLeaky adds src to dst, after multiplying it by leak wherever gate is negative.
	addLeaky = addLeakyPlain
	// pool finds the sum and the maximum of each channel. A maximum is at least zero.
	pool = poolPlain
	// unpool adds the gradients of the results of pool to grad. The gradient of a sum goes to every row, and that of
	// a maximum goes only to the row that had it.
	unpool = unpoolPlain
)

func matMulPlain(out []row, a []float32, rowOffsets, colOffsets []int32, b []row) {
	for i, rowOffset := range rowOffsets {
		for k, colOffset := range colOffsets {
			addScaled(&out[i], a[rowOffset+colOffset], &b[k])
		}
	}
}

func addLeakyPlain(dst, src, gate []row, leak float32) {
	for i := range dst {
		for channel, v := range &src[i] {
			if gate[i][channel] < 0 {
				v *= leak
			}
			dst[i][channel] += v
		}
	}
}

func poolPlain(sums, maxima *row, in []row) {
	*sums, *maxima = row{}, row{}
	for i := range in {
		for channel, v := range &in[i] {
			sums[channel] += v
			maxima[channel] = max(maxima[channel], v)
		}
	}
}

func unpoolPlain(grad, in []row, maxima, sumGrad, maxGrad *row) {
	for i := range grad {
		for channel, v := range &in[i] {
			grad[i][channel] += sumGrad[channel]
			if v == maxima[channel] {
				grad[i][channel] += maxGrad[channel]
			}
		}
	}
}

// addScaled adds factor times src to dst.
func addScaled(dst *row, factor float32, src *row) {
	for i, v := range src {
		dst[i] += factor * v
	}
}

func dot(a, b *row) (sum float32) {
	for i, v := range a {
		sum += v * b[i]
	}
	return sum
}

// multiples returns the first n multiples of step, starting with zero. They serve as offsets for matMul.
func multiples(n, step int) []int32 {
	offsets := make([]int32, n)
	for i := range offsets {
		offsets[i] = int32(i * step)
	}
	return offsets
}
