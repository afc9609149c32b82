package playout

import "math/bits"

// kernels are the inner loops. Every set of them gives exactly the same answers.
// They check no bounds that they need not: each board must cover the whole grid.
type kernels struct {
	// scatter colours the cells at random.
	scatter func(x []Lanes, cells []uint16, rng *generator)
	// mend turns one of the gap's two stones over, in the lanes where they cut a bridge:
	// the first in even words, and the second in odd ones.
	mend func(x []Lanes, bridges []bridge)
	// flood is [Grid.Flood].
	flood func(one, other, stones []Lanes, stride int)
	// survey fills in each cell's counts, from the lanes in which x joins each pair of sides.
	survey func(features []Features, cells []uint16, reach *[8][]Lanes, joined *[2]Lanes, stride int)
}

var (
	plain   = kernels{scatter, mend, flood, survey}
	fastest = &plain
)

// A generator is Vigna's xorshift128+, once for each word of the lanes.
type generator [2]Lanes

func (g *generator) next(word int) uint64 {
	a, b := g[0][word], g[1][word]
	sum := a + b
	a ^= a << 23
	g[0][word], g[1][word] = b, a^b^a>>18^b>>5
	return sum
}

func scatter(x []Lanes, cells []uint16, rng *generator) {
	for _, i := range cells {
		cell := &x[i]
		cell[0], cell[1], cell[2], cell[3] = rng.next(0), rng.next(1), rng.next(2), rng.next(3)
	}
}

func mend(x []Lanes, bridges []bridge) {
	for _, b := range bridges {
		oneGap, otherGap, oneEnd, otherEnd := &x[b.oneGap], &x[b.otherGap], &x[b.oneEnd], &x[b.otherEnd]
		for w, end := range oneEnd {
			cut, toss := (end^oneGap[w])&(end^otherGap[w])&^(end^otherEnd[w]), uint64(w%2-1)
			oneGap[w] ^= cut & toss
			otherGap[w] ^= cut &^ toss
		}
	}
}

func flood(one, other, stones []Lanes, stride int) {
	for _, reach := range [...][]Lanes{one, other} {
		first, last := stride+1, len(reach)-stride-2
		sweep(reach, stones, first, last+1, 1, stride)
		for sweep(reach, stones, last, first-1, -1, -stride) && sweep(reach, stones, first, last+1, 1, stride) {
			continue
		}
	}
}

// sweep carries reach rightwards and downwards, or with negative steps the other way, and reports whether it grew.
func sweep(reach, stones []Lanes, from, to, step, stride int) bool {
	var grown uint64
	last, behind := &reach[from-step], &reach[from-stride]
	for i := from; i != to; i += step {
		here, mine, ahead := &reach[i], &stones[i], &reach[i-stride+step]
		a := mine[0] & (last[0] | behind[0] | ahead[0]) &^ here[0]
		b := mine[1] & (last[1] | behind[1] | ahead[1]) &^ here[1]
		c := mine[2] & (last[2] | behind[2] | ahead[2]) &^ here[2]
		d := mine[3] & (last[3] | behind[3] | ahead[3]) &^ here[3]
		here[0], here[1], here[2], here[3] = here[0]|a, here[1]|b, here[2]|c, here[3]|d
		grown |= a | b | c | d
		last, behind = here, ahead
	}
	return grown != 0
}

func survey(features []Features, cells []uint16, reach *[8][]Lanes, joined *[2]Lanes, stride int) {
	for _, cell := range cells {
		var counts [Stones]int16
		for w := range joined[0] {
			var b [8]uint64
			for k := range b {
				b[k] = Beside(reach[k], w, int(cell), stride)
				counts[k] += int16(bits.OnesCount64(b[k]))
			}
			// Either x joins a pair of sides or o joins the other pair. A cell
			// settles which if it touches both halves of the colour that was cut.
			down, across := joined[0][w], joined[1][w]
			settlesDown, settlesAcross := b[0]&b[1]&^down|b[6]&b[7]&down, b[2]&b[3]&^across|b[4]&b[5]&across
			onlyDown, onlyAcross := settlesDown&^settlesAcross, settlesAcross&^settlesDown
			for k, lanes := range [...]uint64{onlyDown & across, onlyAcross & down, onlyDown &^ across, onlyAcross &^ down} {
				counts[Decides+k] += int16(bits.OnesCount64(lanes))
			}
		}
		for k, n := range counts[Decides:] {
			counts[Decides+k] = min(8*n, 2*n+48, n/2+128)
		}
		copy(features[cell][:], counts[:])
	}
}
