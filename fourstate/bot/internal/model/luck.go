package model

import (
	"math/bits"

	"jadewar/fourstate/bot/internal/nn"
)

// Mix scrambles a number, as SplitMix64 does.
func Mix(x uint64) uint64 {
	x = (x ^ x>>30 + 0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// gumbels are even steps through Gumbel's distribution. Of some logits with one
// added to each, the greatest is a fair draw by their odds.
var gumbels = func() (table [512]int16) {
	for i := range table {
		table[i] = int16(-ln(uint64(-ln(uint64(2*i+1)<<6))) * nn.One >> 16)
	}
	return table
}()

func gumbel(luck uint64) int32 { return int32(gumbels[Mix(luck)>>55]) }

// ln is the natural logarithm, with 16 bits after the point both in x and in the answer.
func ln(x uint64) int64 {
	const ln2 = 45426
	whole := bits.Len64(x) - 1
	x = x << 30 >> whole
	log := int64(whole - 16)
	for range 16 {
		x = x * x >> 30
		log = log<<1 + int64(x>>31)
		x >>= x >> 31
	}
	return log * ln2 >> 16
}
