// Package bitset provides [Set], a fast set of points on the war's map. Both the rules and the bot use it.
package bitset

import "math/bits"

// A Set holds points from 0 to 191. P is fourstate.Point, which cannot be imported here.
// Its words are fields and not an array, so that a set is passed in registers.
type Set[P ~uint8] struct{ low, mid, high uint64 }

// singletons holds the set {p} for each p. Indexing it needs neither a branch nor a bounds check.
var singletons = func() (all [256]struct{ low, mid, high uint64 }) {
	for p := range all {
		// A shift past the end of a word gives zero. A negative count becomes a huge one, so it does too.
		all[p].low = 1 << uint(p)
		all[p].mid = 1 << uint(p-64)
		all[p].high = 1 << uint(p-128)
	}
	return all
}()

// Or returns the union of s and t.
func (s Set[P]) Or(t Set[P]) Set[P] {
	return Set[P]{low: s.low | t.low, mid: s.mid | t.mid, high: s.high | t.high}
}

// And returns the intersection of s and t.
func (s Set[P]) And(t Set[P]) Set[P] {
	return Set[P]{low: s.low & t.low, mid: s.mid & t.mid, high: s.high & t.high}
}

// Minus returns the points of s that are not in t.
func (s Set[P]) Minus(t Set[P]) Set[P] {
	return Set[P]{low: s.low &^ t.low, mid: s.mid &^ t.mid, high: s.high &^ t.high}
}

// With returns s with p added.
func (s Set[P]) With(p P) Set[P] { return s.Or(singletons[p]) }

// Without returns s with p removed.
func (s Set[P]) Without(p P) Set[P] { return s.Minus(singletons[p]) }

// Has reports whether p is in s.
func (s Set[P]) Has(p P) bool { return !s.And(singletons[p]).Empty() }

// Empty reports whether s has no points.
func (s Set[P]) Empty() bool { return s.low|s.mid|s.high == 0 }

// Len returns the number of points in s.
func (s Set[P]) Len() int {
	return bits.OnesCount64(s.low) + bits.OnesCount64(s.mid) + bits.OnesCount64(s.high)
}

// First returns the lowest point of a set that is not empty.
func (s Set[P]) First() P {
	const wordBits = 64
	switch {
	case s.low != 0:
		return P(bits.TrailingZeros64(s.low))
	case s.mid != 0:
		return P(wordBits + bits.TrailingZeros64(s.mid))
	}
	return P(2*wordBits + bits.TrailingZeros64(s.high))
}

// All yields the points in ascending order.
func (s Set[P]) All(yield func(P) bool) {
	for i, word := range [...]uint64{s.low, s.mid, s.high} {
		for ; word != 0; word &= word - 1 {
			if !yield(P(i*64 + bits.TrailingZeros64(word))) {
				return
			}
		}
	}
}
