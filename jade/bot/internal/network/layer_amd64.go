//go:build !purego

package network

import (
	"golang.org/x/sys/cpu"

	"jadewar/jade/bot/internal/playout"
)

func init() {
	if cpu.X86.HasAVX2 {
		convolve = convolveAVX2
	}
}

//go:noescape
func convolveAVX2(out, in []playout.Features, cells []uint16, offsets *neighbourhood, l *layer, bias *[Channels]int32)
