package model

import (
	"math/bits"

	"jadewar/fourstate"
)

// A kindSet has bit k set if it contains kind k. The ranked kinds are those from the SAPPER to the MARSHAL.
const (
	allKinds     kindSet = 1<<fourstate.Hidden - 1<<fourstate.Sapper
	rankedKinds  kindSet = 1<<fourstate.Mine - 1<<fourstate.Sapper
	movableKinds         = rankedKinds | 1<<fourstate.Bomb
)

// only returns the set that contains just k.
func only(k kind) kindSet { return 1 << k }

// isKnown reports whether a set has at most one kind.
func isKnown(s kindSet) bool { return withoutFirst(s) == 0 }

// firstKind returns the lowest kind in a set, or None if the set is empty. The mask turns the 16 trailing zeros of
// an empty set into 0.
func firstKind(s kindSet) kind { return kind(bits.TrailingZeros16(uint16(s)) & 15) }

// withoutFirst returns a set without its lowest kind.
func withoutFirst(s kindSet) kindSet { return s & (s - 1) }

// minRank returns the lowest ranked kind in a set, or 0 if it has none.
func minRank(s kindSet) int { return int(firstKind(s & rankedKinds)) }

// maxRank returns the highest ranked kind in a set, or 0 if it has none.
func maxRank(s kindSet) int { return bits.Len16(uint16(s&rankedKinds) >> 1) }

// midRank returns the rank that is halfway between the lowest and the highest in a set.
func midRank(s kindSet) int { return (minRank(s) + maxRank(s)) / 2 }

// unrankedBits returns three bits that say whether a set has the MINE, the BOMB and the COLOURS.
func unrankedBits(s kindSet) int { return int(s >> fourstate.Mine) }

// knownKind returns the only kind in a set, or None if it has several.
func knownKind(s kindSet) kind {
	if !isKnown(s) {
		return fourstate.None
	}
	return firstKind(s)
}
