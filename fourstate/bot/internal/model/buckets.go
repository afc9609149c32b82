package model

import "jadewar/fourstate"

// The inputs of the nets are categories, so this file sorts quantities and kinds into buckets.

// The number of buckets for each sort of quantity.
const (
	probBuckets  = 11
	gainBuckets  = 11
	countBuckets = 13
	kindBuckets  = int(fourstate.Hidden)
	classBuckets = 7
)

// bucketTable returns the bucket of each value below size. Each start is the first value of a new bucket.
func bucketTable(size int, starts ...int) []uint8 {
	table := make([]uint8, size)
	for _, start := range starts {
		for i := start; i < size; i++ {
			table[i]++
		}
	}
	return table
}

var (
	probTable  = [65]uint8(bucketTable(65, 1, 3, 6, 11, 19, 28, 38, 47, 56, 63))
	gainTable  = [128]uint8(bucketTable(128, 24, 42, 52, 58, 62, 66, 70, 76, 86, 104))
	countTable = [256]uint8(bucketTable(256, 1, 2, 3, 4, 6, 9, 14, 23, 40, 70, 120, 200))
)

// probBucket returns the bucket of a probability in units of nn.ProbOne, which it first rounds up to 64ths.
func probBucket(prob int32) int { return int(probTable[min(uint32(prob+511)>>9, 64)]) }

// gainBucket returns the bucket of a gain or loss of material. The buckets cover -64 to 63, and are finest near zero.
func gainBucket(gain int32) int { return int(gainTable[min(max(gain+64, 0), 127)]) }

// countBucket returns the bucket of a count. The buckets grow roughly exponentially.
func countBucket(n int) int { return int(countTable[min(uint(n), 255)]) }

// material is a rough value of each kind, with 100 for a MARSHAL. It is only used to compute features, and the nets
// learn what those are really worth.
var material = [fourstate.Hidden + 1]int32{
	fourstate.Sapper: 16, fourstate.Lieutenant: 6, fourstate.Captain: 9, fourstate.Major: 14, fourstate.Colonel: 21,
	fourstate.Brigadier: 32, fourstate.MajorGeneral: 48, fourstate.General: 72, fourstate.Marshal: 100,
	fourstate.Mine: 18, fourstate.Bomb: 50, fourstate.Colours: 120,
}

// kindClass groups the kinds that players use in similar ways. The last class has the kinds that cannot move.
var kindClass = [fourstate.Hidden + 1]int{
	fourstate.Sapper:     0,
	fourstate.Lieutenant: 1, fourstate.Captain: 1, fourstate.Major: 1,
	fourstate.Colonel: 2, fourstate.Brigadier: 2,
	fourstate.MajorGeneral: 3,
	fourstate.General:      4, fourstate.Marshal: 4,
	fourstate.Bomb: 5,
	fourstate.Mine: 6, fourstate.Colours: 6,
}

// leadPercent returns the difference between two sides' material, as a percentage of their total.
func leadPercent(ours, theirs int32) int32 { return 100 * (ours - theirs) / (ours + theirs + 1) }
