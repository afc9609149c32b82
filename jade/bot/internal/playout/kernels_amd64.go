//go:build !purego

package playout

import "golang.org/x/sys/cpu"

func init() {
	if cpu.X86.HasAVX2 {
		fastest = &kernels{scatterAVX2, mendAVX2, floodAVX2, surveyAVX2}
	}
}

//go:noescape
func scatterAVX2(x []Lanes, cells []uint16, rng *generator)

//go:noescape
func mendAVX2(x []Lanes, bridges []bridge)

//go:noescape
func floodAVX2(one, other, stones []Lanes, stride int)

//go:noescape
func surveyAVX2(features []Features, cells []uint16, reach *[8][]Lanes, joined *[2]Lanes, stride int)
