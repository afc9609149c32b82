package bot

import (
	"math/bits"

	"jadewar/fourstate"
)

// points is a set of points.
type points struct{ low, mid, high uint64 }

var singles = func() (all [fourstate.Points]points) {
	for p := range all {
		// A shift past the end of a word gives zero.
		all[p] = points{1 << uint(p), 1 << uint(p-64), 1 << uint(p-128)}
	}
	return all
}()

func (s points) or(t points) points  { return points{s.low | t.low, s.mid | t.mid, s.high | t.high} }
func (s points) and(t points) points { return points{s.low & t.low, s.mid & t.mid, s.high & t.high} }
func (s points) minus(t points) points {
	return points{s.low &^ t.low, s.mid &^ t.mid, s.high &^ t.high}
}

func (s points) empty() bool            { return s == points{} }
func (s points) has(p point) bool       { return !s.and(singles[p]).empty() }
func (s points) with(p point) points    { return s.or(singles[p]) }
func (s points) without(p point) points { return s.minus(singles[p]) }

// first returns the lowest point of a set that is not empty.
func (s points) first() point {
	switch {
	case s.low != 0:
		return point(bits.TrailingZeros64(s.low))
	case s.mid != 0:
		return point(64 + bits.TrailingZeros64(s.mid))
	}
	return 128
}

func (s points) all(yield func(point) bool) {
	for i, word := range [...]uint64{s.low, s.mid, s.high} {
		for ; word != 0; word &= word - 1 {
			if !yield(point(i*64 + bits.TrailingZeros64(word))) {
				return
			}
		}
	}
}
