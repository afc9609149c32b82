//go:build !purego

package network

import (
	"golang.org/x/sys/cpu"

	"jadewar/jade/bot/internal/playout"
)

func init() {
	if cpu.X86.HasAVX2 {
		fastestKernels = &kernels{convolve: convolveAVX2, pool: poolAVX2, dense: denseAVX2}
	}
}

//go:noescape
func convolveAVX2(out, in []playout.Features, cells []uint16, offsets *neighbourhood, l *layer, bias *[Channels]int32)

//go:noescape
func poolAVX2(sums, maxima *[Channels]int32, in []playout.Features)

//go:noescape
func denseAVX2(sums *[Channels]int32, in *[ContextSize]int32, weights *[ContextSize][Channels]int16)
