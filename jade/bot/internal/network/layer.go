package network

import "jadewar/jade/bot/internal/playout"

// ceiling bounds a layer's numbers, so that the next layer's sums fit in 32 bits.
const ceiling = 1 << 14

// A layer has its weights twice over, packed as each kind of kernel wants them.
type layer struct {
	byInputs  [Window / 2][Width][2]int16 // two inputs side by side
	byOutputs [Window][Width / 2]int64    // two outputs in one word, so that one multiplication serves both
}

func (l *layer) set(rows [][Width]int16) {
	for i, row := range rows {
		for out, w := range row {
			l.byInputs[i/2][out][i%2] = w
			l.byOutputs[i][out/2] += int64(w) << (out % 2 * 32)
		}
	}
}

// convolve applies a layer to some cells, whose number is a multiple of four.
// Every version gives the same answers, as long as no sum can overflow 32 bits.
var convolve = convolvePlain

func convolvePlain(out, in []playout.Features, cells []uint16, around *[7]int, l *layer, bias *[Width]int32) {
	for _, cell := range cells {
		var s0, s1, s2, s3, s4, s5, s6, s7 int64
		for tap, step := range around {
			weights := (*[Width][Width / 2]int64)(l.byOutputs[tap*Width:])
			for i, number := range &in[int(cell)+step] {
				n, w := int64(number), &weights[i]
				s0, s1, s2, s3 = s0+n*w[0], s1+n*w[1], s2+n*w[2], s3+n*w[3]
				s4, s5, s6, s7 = s4+n*w[4], s5+n*w[5], s6+n*w[6], s7+n*w[7]
			}
		}
		for pair, both := range [...]int64{s0, s1, s2, s3, s4, s5, s6, s7} {
			for half, sum := range [...]int32{int32(both), int32((both + 1<<31) >> 32)} {
				k := 2*pair + half
				n := int16(min(max((sum+bias[k])>>weightBits, -ceiling), ceiling-1))
				out[cell][k] = max(n, n>>leakBits)
			}
		}
	}
}
