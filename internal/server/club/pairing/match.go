package pairing

import "math/bits"

// A pair is the IDs of two players.
type pair [2]int

// unordered returns the same pair for two players, whichever is given first.
func unordered(a, b int) pair { return pair{min(a, b), max(a, b)} }

// maxSearchSteps limits the search for pairs. Only an event that has nearly run out of new pairs comes near it.
const maxSearchSteps = 100_000

// match divides an even number of players into allowed pairs, and reports whether that is possible. Each player in turn
// gets the first later one who leaves a solution for the rest.
func match(ids []int, isAllowed func(a, b int) bool) (pairs []pair, found bool) {
	// A set of players is a bit mask of their indexes in ids.
	allowed := make([]uint64, len(ids))
	var everyone uint64
	for i, a := range ids {
		everyone |= 1 << i
		for j := i + 1; j < len(ids); j++ {
			if isAllowed(a, ids[j]) {
				allowed[i] |= 1 << j
			}
		}
	}
	hopeless := map[uint64]bool{}
	var search func(unpaired uint64) bool
	search = func(unpaired uint64) bool {
		if unpaired == 0 {
			return true
		}
		if hopeless[unpaired] || len(hopeless) > maxSearchSteps {
			return false
		}
		first := bits.TrailingZeros64(unpaired)
		for candidates := allowed[first] & unpaired; candidates != 0; candidates &= candidates - 1 {
			second := bits.TrailingZeros64(candidates)
			pairs = append(pairs, pair{ids[first], ids[second]})
			if search(unpaired &^ (1<<first | 1<<second)) {
				return true
			}
			pairs = pairs[:len(pairs)-1]
		}
		hopeless[unpaired] = true
		return false
	}
	found = search(everyone)
	return pairs, found
}

// meetings counts how often each two players have been paired in a game of two.
func (e Event) meetings() map[pair]int {
	counts := map[pair]int{}
	for _, g := range e.Games {
		if !g.IsBye() {
			counts[unordered(g.Players[0], g.Players[1])]++
		}
	}
	return counts
}
