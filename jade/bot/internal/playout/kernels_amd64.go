//go:build !purego

package playout

import "golang.org/x/sys/cpu"

func init() {
	if cpu.X86.HasAVX2 {
		fastestKernels = &kernels{
			fillRandom:    fillRandomAVX2,
			repairBridges: repairBridgesAVX2,
			flood:         floodAVX2,
			countFeatures: countFeaturesAVX2,
		}
	}
}

//go:noescape
func fillRandomAVX2(x []Lanes, cells []uint16, rng *generator)

//go:noescape
func repairBridgesAVX2(x []Lanes, bridges []bridge)

//go:noescape
func floodAVX2(reachA, reachB, stones []Lanes, stride int)

//go:noescape
func countFeaturesAVX2(features []Features, cells []uint16, reach *reachSets, joined *connections, stride int)
