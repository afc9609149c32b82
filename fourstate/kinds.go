package fourstate

import (
	"math/bits"
	"slices"
)

// Kinds is a set of [Kind]. Bit k stands for the kind k.
type Kinds uint16

// anyKind holds every real kind of piece, from Sapper to Colours.
const anyKind Kinds = 1<<Hidden - 1<<Sapper

func setOf(kind Kind) Kinds { return 1 << kind }

// Has reports whether kind is in the set.
func (s Kinds) Has(kind Kind) bool { return s&setOf(kind) != 0 }

// List returns the kinds in the set, in ascending order.
func (s Kinds) List() []Kind {
	return slices.AppendSeq(make([]Kind, 0, bits.OnesCount16(uint16(s))), s.all)
}

func (s Kinds) all(yield func(Kind) bool) {
	for s != 0 && yield(Kind(bits.TrailingZeros16(uint16(s)))) {
		s &= s - 1
	}
}
