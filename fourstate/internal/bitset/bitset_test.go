package bitset

import (
	"math/rand/v2"
	"slices"
	"testing"
)

const size = 192

// pointsWhere returns, in order, the points for which in is true.
func pointsWhere(in func(uint8) bool) (points []uint8) {
	for p := range uint8(size) {
		if in(p) {
			points = append(points, p)
		}
	}
	return points
}

// randomSet returns a random set, and the same as a plain array. Many are sparse enough to have an empty word.
func randomSet(rng *rand.Rand) (s Set[uint8], plain [size]bool) {
	for range rng.IntN(1 << rng.IntN(10)) {
		p := uint8(rng.IntN(size))
		if plain[p] = rng.IntN(4) > 0; plain[p] {
			s = s.With(p)
		} else {
			s = s.Without(p)
		}
	}
	return s, plain
}

func TestASetAgreesWithAnArray(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		check := func(name string, s Set[uint8], in func(uint8) bool) {
			want := pointsWhere(in)
			if got := slices.Collect(s.All); !slices.Equal(got, want) || !slices.Equal(pointsWhere(s.Has), want) {
				t.Fatalf("%s yields %v and has %v, want %v", name, got, pointsWhere(s.Has), want)
			}
			if s.Len() != len(want) || s.Empty() != (len(want) == 0) || len(want) > 0 && s.First() != want[0] {
				t.Fatalf("%s is %v, but has length %d, starts at %d, and Empty is %t",
					name, want, s.Len(), s.First(), s.Empty())
			}
		}
		a, inA := randomSet(rng)
		b, inB := randomSet(rng)
		check("a", a, func(p uint8) bool { return inA[p] })
		check("a or b", a.Or(b), func(p uint8) bool { return inA[p] || inB[p] })
		check("a and b", a.And(b), func(p uint8) bool { return inA[p] && inB[p] })
		check("a minus b", a.Minus(b), func(p uint8) bool { return inA[p] && !inB[p] })
	}
}
