//go:build !purego

package playout

import "golang.org/x/sys/cpu"

func init() {
	if cpu.X86.HasAVX2 {
		fastest = &kernels{scatterAVX2, mendAVX2, floodAVX2, swapAVX2, creditAVX2}
	}
}

//go:noescape
func scatterAVX2(x []Lanes, cells []uint16, rng *generator)

//go:noescape
func mendAVX2(x []Lanes, bridges []bridge, rng *generator)

//go:noescape
func floodAVX2(one, other, stones []Lanes, stride int)

//go:noescape
func swapAVX2(cut, reach, x, inside []Lanes, in *Lanes)

//go:noescape
func creditAVX2(credit []Credit, cells []uint16, halves *[4][]Lanes, x []Lanes, crossWins *Lanes, stride int)
