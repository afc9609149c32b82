package main

import "jadewar/jade/bot/internal/network"

const (
	channels = network.Channels
	// rowsPerTile is the number of rows of its result that the AVX2 kernel computes at once.
	rowsPerTile = 4
)

// A row holds one number for each channel.
type row = [channels]float32

// matMul adds the matrix product A×b to out. The element of A in row i and column k is a[rowOffsets[i]+colOffsets[k]].
// Addressing A in this way lets one function do a convolution and both of its gradients without copying any data.
//
// The length of rowOffsets must be a multiple of rowsPerTile. The function is replaced at start-up if the processor
// has AVX2 and FMA.
var matMul = matMulPlain

func matMulPlain(out []row, a []float32, rowOffsets, colOffsets []int32, b []row) {
	for i, rowOffset := range rowOffsets {
		for k, colOffset := range colOffsets {
			addScaled(&out[i], a[rowOffset+colOffset], &b[k])
		}
	}
}

// addScaled adds factor times src to dst.
func addScaled(dst *row, factor float32, src *row) {
	for i, v := range src {
		dst[i] += factor * v
	}
}
