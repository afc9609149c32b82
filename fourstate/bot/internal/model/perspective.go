package model

import "jadewar/fourstate"

// The nets see seats and points relative to one seat, so that what they learn holds for every seat.

// A role is a seat's relation to the viewer. The roles are numbered in the order of play.
const (
	self = iota
	nextEnemy
	ally
	previousEnemy
	roleCount
)

func isEnemy(role int) bool { return role%2 == 1 }

// SeatsByRole returns the seat in each role. With two players, ally and previousEnemy are empty seats.
func (b *Board) SeatsByRole(viewer seat) [4]fourstate.Seat {
	opposite := viewer.Ally()
	if b.rules.Two {
		return [4]seat{self: viewer, nextEnemy: opposite, ally: 1, previousEnemy: 3}
	}
	return [4]seat{self: viewer, nextEnemy: (viewer + 1) & 3, ally: opposite, previousEnemy: (viewer + 3) & 3}
}

// A perspective maps each point to a location, which is a number that depends on the point's relation to the viewer.
// Each field is mirrored if necessary, so that its COLOURS are on the left.
type perspective struct {
	firstLocation [fourstate.Middle + 1]uint8         // by field
	slotOffsets   [fourstate.Middle + 1]*[Slots]uint8 // by field and slot
}

// The first location of each sort of field, and the number of locations.
const (
	ownLocations    = 0
	allyLocations   = uint8(Slots)
	enemyLocations  = 2 * uint8(Slots)
	vacantLocations = 3 * uint8(Slots) // for the field of a seat that has no army
	middleLocations = 4 * uint8(Slots)
	locationCount   = int(middleLocations) + 6 // The middle's left and right columns share locations.
)

var (
	plainOffsets, mirroredOffsets [Slots]uint8
	middleOffsets                 [4][Slots]uint8 // by viewer
)

func init() {
	const (
		cols         = fourstate.FieldCols
		middleSide   = 3
		middleTopRow = fourstate.FieldRows // on the grid, where the middle's rows are two apart
		centreCol    = fourstate.GridSide / 2
	)
	for slot := range Slots {
		row, col := slot/cols, slot%cols
		plainOffsets[slot] = uint8(slot)
		mirroredOffsets[slot] = uint8(row*cols + cols - 1 - col)
	}
	for viewer := range seat(4) {
		for slot := range middleSide * middleSide {
			row, col := fourstate.At(fourstate.Middle, slot/middleSide, slot%middleSide).Grid(viewer)
			// The rows give 0, 2 and 4, and a point at either side adds 1.
			middleOffsets[viewer][slot] = uint8(row - middleTopRow + b2i(col != centreCol))
		}
	}
}

// perspectiveOf returns a viewer's perspective. coloursOnRight says, by seat, which fields to mirror.
func (b *Board) perspectiveOf(viewer seat, coloursOnRight [4]bool) perspective {
	var v perspective
	for s := range seat(4) {
		switch {
		case s == viewer:
			v.firstLocation[s] = ownLocations
		case !b.HasArmy(s):
			v.firstLocation[s] = vacantLocations
		case b.rules.Allied(viewer, s):
			v.firstLocation[s] = allyLocations
		default:
			v.firstLocation[s] = enemyLocations
		}
		v.slotOffsets[s] = &plainOffsets
		if coloursOnRight[s] {
			v.slotOffsets[s] = &mirroredOffsets
		}
	}
	v.firstLocation[fourstate.Middle] = middleLocations
	v.slotOffsets[fourstate.Middle] = &middleOffsets[viewer]
	return v
}

func (v *perspective) location(p point) int {
	return int(v.firstLocation[p.Field()] + v.slotOffsets[p.Field()][p.Slot()])
}
