// Package model represents a war for the bot, and evaluates it with neural nets.
//
// Read the types in this order:
//
//   - A [Board] is the public state of a war, including what each piece has been seen to do.
//   - A [Belief] is what one viewer can deduce about each piece, and the probability of each kind.
//   - A [Position] is the Board and the Belief of a viewer in a real war.
//   - A [Sampler] draws a [Determinization] from a Position. That is a war with every hidden kind guessed.
//   - An [Evaluator] runs the [Nets]. The files named *_features.go compute their inputs.
//
// The policy nets are given only a Board and a Belief. Neither can hold a kind that its viewer may not see, so no seat
// in a playout can act on the guessed kinds.
package model

import (
	"jadewar/fourstate"
	"jadewar/fourstate/internal/bitset"
)

type (
	point    = fourstate.Point
	pointSet = bitset.Set[point]
	kind     = fourstate.Kind
	kindSet  = fourstate.Kinds
	seat     = fourstate.Seat
)

// A PieceID identifies a piece, living or dead. It is the point on which the piece was deployed, so its Field is its
// owner's seat, and a pointSet can also be a set of pieces.
type PieceID = fourstate.Point

const (
	// Slots is the number of points in a layout, and so the number of piece IDs that each seat has.
	Slots = len(fourstate.Layout{})
	// noPiece stands for the absence of a piece. Every real ID is smaller.
	noPiece PieceID = 4 * PieceID(Slots)
	// reserveSlot identifies the piece that is not deployed under the three-bombs rule. It is the slot of a
	// safe-depot, on which no other piece starts.
	reserveSlot = 6
	// leftBaseSlot and rightBaseSlot are the slots of the two base-depots.
	leftBaseSlot, rightBaseSlot = 26, 28
)

// ownerOf returns the seat that owns a piece.
func ownerOf(id PieceID) seat { return seat(id.Field()) }

// b2i returns 1 for true and 0 for false. The features use it to pack several facts into one small number, as in
// 2*b2i(a)+b2i(b).
func b2i(b bool) int {
	if b {
		return 1
	}
	return 0
}
