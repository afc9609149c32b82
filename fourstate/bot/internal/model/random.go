package model

import (
	"math"
	"math/bits"

	"jadewar/fourstate"
	"jadewar/fourstate/bot/internal/nn"
)

// SampleMove returns the index of a move drawn from the softmax of the logits. A lower temperature favours the best
// moves more. The inverse of the temperature is rounded to a multiple of a quarter, to keep the arithmetic in integers.
//
// It uses the Gumbel-max trick: it adds noise to each logit and takes the greatest. The noise depends only on the seed
// and the move, so the same seed tends to give the same move in similar positions. That makes two playouts differ
// mainly because of their first moves.
func SampleMove(moves []fourstate.Move, logits []int32, temperature float64, seed uint64) int {
	inverseQuarters := int32(math.Round(4 / temperature))
	best, bestScore := 0, int32(math.MinInt32)
	for i, m := range moves {
		noise := gumbelNoise(seed ^ (uint64(m.From)<<8 | uint64(m.To)))
		if score := logits[i]*inverseQuarters/4 + noise; score > bestScore {
			best, bestScore = i, score
		}
	}
	return best
}

// Hash scrambles the bits of a number. It uses the constants of SplitMix64.
func Hash(x uint64) uint64 {
	x = (x ^ x>>30 + 0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

const (
	gumbelIndexBits = 9
	lnFractionBits  = 16 // the bits after the point in the argument and the result of ln
)

// gumbelQuantiles holds evenly spaced quantiles of the Gumbel distribution, in units of nn.One.
var gumbelQuantiles = func() (table [1 << gumbelIndexBits]int16) {
	for i := range table {
		p := uint64(2*i+1) << (lnFractionBits - gumbelIndexBits - 1)
		table[i] = int16(-ln(uint64(-ln(p))) * nn.One >> lnFractionBits)
	}
	return table
}()

func gumbelNoise(seed uint64) int32 { return int32(gumbelQuantiles[Hash(seed)>>(64-gumbelIndexBits)]) }

// ln returns the natural logarithm of a fixed-point number. Unlike math.Log, it gives the same result on every
// processor. It finds the binary logarithm one bit at a time, by repeated squaring.
func ln(x uint64) int64 {
	const (
		ln2          = 45426 // with lnFractionBits bits after the point
		mantissaBits = 30
	)
	exponent := bits.Len64(x) - 1
	mantissa := x << mantissaBits >> exponent // from 1 up to 2
	log2 := int64(exponent - lnFractionBits)
	for range lnFractionBits {
		mantissa = mantissa * mantissa >> mantissaBits
		nextBit := mantissa >> (mantissaBits + 1)
		log2 = log2<<1 + int64(nextBit)
		mantissa >>= nextBit
	}
	return log2 * ln2 >> lnFractionBits
}
