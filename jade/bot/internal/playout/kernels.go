package playout

import "math/bits"

// kernels are the inner loops of the playouts. There is a version in plain Go and a version in AVX2 assembly, and
// they give exactly the same results. The assembly checks no bounds, so each slice that is indexed by cell must cover
// the whole grid.
type kernels struct {
	// fillRandom gives each of the cells a random colour in every lane.
	fillRandom func(x []Lanes, cells []uint16, rng *generator)
	// repairBridges flips one gap cell of each bridge, in the lanes where the ends have one colour and both gap cells
	// have the other. It flips gapA in the even words and gapB in the odd words, which needs no random numbers.
	repairBridges func(x []Lanes, bridges []bridge)
	// flood adds to each of two sets every stone that is connected to it.
	flood func(reachA, reachB, stones []Lanes, stride int)
	// countFeatures computes the features of each cell that come before [StoneFeatures].
	countFeatures func(features []Features, cells []uint16, reach *reachSets, joined *connections, stride int)
}

var (
	plainKernels = kernels{
		fillRandom:    fillRandomPlain,
		repairBridges: repairBridgesPlain,
		flood:         floodPlain,
		countFeatures: countFeaturesPlain,
	}
	// fastestKernels is replaced at start-up if the processor has AVX2.
	fastestKernels = &plainKernels
)

// A generator is the state of four xorshift128+ random number generators (Vigna), one for each word of the lanes.
type generator [2]Lanes

func (g *generator) next(word int) uint64 {
	a, b := g[0][word], g[1][word]
	sum := a + b
	a ^= a << 23
	g[0][word], g[1][word] = b, a^b^a>>18^b>>5
	return sum
}

func fillRandomPlain(x []Lanes, cells []uint16, rng *generator) {
	for _, cell := range cells {
		lanes := &x[cell]
		lanes[0], lanes[1], lanes[2], lanes[3] = rng.next(0), rng.next(1), rng.next(2), rng.next(3)
	}
}

func repairBridgesPlain(x []Lanes, bridges []bridge) {
	for _, b := range bridges {
		gapA, gapB, endA, endB := &x[b.gapA], &x[b.gapB], &x[b.endA], &x[b.endB]
		for word, end := range endA {
			cut := (end ^ gapA[word]) & (end ^ gapB[word]) &^ (end ^ endB[word])
			evenWord := uint64(word%2 - 1) // all ones in an even word, and zero in an odd word
			gapA[word] ^= cut & evenWord
			gapB[word] ^= cut &^ evenWord
		}
	}
}

// floodPlain sweeps the board forwards and backwards in turn. Each sweep follows only three of the six directions,
// so the first two are always needed. After that, a sweep that adds nothing ends the fill.
func floodPlain(reachA, reachB, stones []Lanes, stride int) {
	for _, reach := range [...][]Lanes{reachA, reachB} {
		first, last := stride+1, len(reach)-stride-2
		sweep(reach, stones, first, last+1, 1, stride)
		for grew := true; grew; {
			grew = sweep(reach, stones, last, first-1, -1, -stride)
			if grew {
				grew = sweep(reach, stones, first, last+1, 1, stride)
			}
		}
	}
}

// sweep visits the cells from start up to, but not including, end. It adds a stone to reach if one of the three
// neighbours that were visited earlier is in reach. It reports whether it added any. A backward sweep has a negative
// step and stride.
func sweep(reach, stones []Lanes, start, end, step, stride int) bool {
	var added uint64
	// The neighbours are named as they lie in a forward sweep.
	left, above := &reach[start-step], &reach[start-stride]
	for cell := start; cell != end; cell += step {
		here, stone, aboveRight := &reach[cell], &stones[cell], &reach[cell-stride+step]
		w0 := stone[0] & (left[0] | above[0] | aboveRight[0]) &^ here[0]
		w1 := stone[1] & (left[1] | above[1] | aboveRight[1]) &^ here[1]
		w2 := stone[2] & (left[2] | above[2] | aboveRight[2]) &^ here[2]
		w3 := stone[3] & (left[3] | above[3] | aboveRight[3]) &^ here[3]
		here[0], here[1], here[2], here[3] = here[0]|w0, here[1]|w1, here[2]|w2, here[3]|w3
		added |= w0 | w1 | w2 | w3
		left, above = here, aboveRight
	}
	return added != 0
}

func countFeaturesPlain(features []Features, cells []uint16, reach *reachSets, joined *connections, stride int) {
	for _, cell := range cells {
		var counts [StoneFeatures]int16
		for word := range joined.down {
			var touches [len(reach)]uint64
			for set := range touches {
				touches[set] = LanesBeside(reach[set], word, int(cell), stride)
				counts[set] += int16(bits.OnesCount64(touches[set]))
			}
			// Either x joins a pair of sides or o joins the other pair. The cell decides which of these happens if it
			// touches both halves of the connection that failed.
			down, across := joined.down[word], joined.across[word]
			decidesDown := touches[Top]&touches[Bottom]&^down | touches[oReach+Left]&touches[oReach+Right]&down
			decidesAcross := touches[Left]&touches[Right]&^across | touches[oReach+Top]&touches[oReach+Bottom]&across
			// Changing both of x's connections at once leaves the winner the same.
			onlyDown, onlyAcross := decidesDown&^decidesAcross, decidesAcross&^decidesDown
			// These are in the order that the comment on PivotalFeatures gives.
			pivotal := [...]uint64{onlyDown & across, onlyAcross & down, onlyDown &^ across, onlyAcross &^ down}
			for i, lanes := range pivotal {
				counts[PivotalFeatures+i] += int16(bits.OnesCount64(lanes))
			}
		}
		for i, count := range counts[PivotalFeatures:] {
			counts[PivotalFeatures+i] = stretchCount(count)
		}
		copy(features[cell][:], counts[:])
	}
}

// stretchCount maps the range from 0 to 256 on to itself, so that small counts are further apart. It is a concave
// curve of three straight pieces, which is cheap to compute in AVX2.
func stretchCount(n int16) int16 { return min(8*n, 2*n+48, n/2+128) }
