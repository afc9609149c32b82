package playout

import "math/bits"

// This file makes the playouts respect bridges, as playouts in Hex programs do.
//
// A bridge is two stones of one colour, its ends, that both touch the same two empty cells, its gap. A side of the
// board can also be an end. The ends are as good as connected: if one cell of the gap gets the other colour, a player
// who needs the connection takes the second cell. A uniformly random colouring would cut one bridge in four.

// A bridge holds the indexes of its four cells. If one end is a side of the board, the other end is stored twice.
// The assembly code depends on the order of the fields.
type bridge struct{ gapA, gapB, endA, endB uint16 }

// A direction leads from a cell to one of its neighbours.
type direction struct{ down, right int }

// offset returns what a step in this direction adds to a cell's index.
func (d direction) offset(stride int) int { return d.down*stride + d.right }

// bridgeShapes lists the three orientations of a bridge, as directions from gapA to its other cells.
var bridgeShapes = [...]struct{ gapB, endA, endB direction }{
	{gapB: direction{right: 1}, endA: direction{down: -1, right: 1}, endB: direction{down: 1}},
	{gapB: direction{down: 1}, endA: direction{right: 1}, endB: direction{down: 1, right: -1}},
	{gapB: direction{down: 1, right: -1}, endA: direction{down: 1}, endB: direction{right: -1}},
}

// neighbourMask returns a bit for each cell of a row whose neighbour in direction d is in the set.
func (c *cellSet) neighbourMask(row int, d direction) uint32 {
	return bits.RotateLeft32(c[row+d.down], -d.right)
}

// protectExistingBridges gives opposite colours to the two gap cells of each bridge in the position, so that no
// playout cuts it. Where gaps overlap, only the first is protected. It returns the other empty cells.
func (s *Sampler) protectExistingBridges() (unbridged cellSet) {
	unbridged = s.empty
	xStones, oStones := &s.stones[colourX], &s.stones[colourO]
	for _, shape := range &bridgeShapes {
		toGapB := shape.gapB.offset(s.Stride)
		for row := 1; row <= s.Size.Rows; row++ {
			// Each of these masks has a bit for each cell of the row, taken as gapA.
			// They ask "not O" and not "is X", so that the border, which is in no set, counts as either colour.
			noEndIsO := ^(oStones.neighbourMask(row, shape.endA) | oStones.neighbourMask(row, shape.endB))
			noEndIsX := ^(xStones.neighbourMask(row, shape.endA) | xStones.neighbourMask(row, shape.endB))
			anEndIsEmpty := s.empty.neighbourMask(row, shape.endA) | s.empty.neighbourMask(row, shape.endB)
			gaps := (noEndIsO | noEndIsX) &^ anEndIsEmpty
			for {
				// Both cells of a gap must still be unbridged. This also drops the gap that was just protected.
				gaps &= unbridged[row] & unbridged.neighbourMask(row, shape.gapB)
				if gaps == 0 {
					break
				}
				col := bits.TrailingZeros32(gaps)
				unbridged[row] &^= 1 << col
				unbridged[row+shape.gapB.down] &^= 1 << (col + shape.gapB.right)
				gapA := row*s.Stride + col
				s.x[gapA+toGapB] = s.x[gapA].not()
			}
		}
	}
	return unbridged
}

// protectNewBridges handles the bridges that have a stone or a side at one end, and an empty cell at the other. In
// the playouts (one for each bit of a Lanes value) where the random colouring completes such a bridge and also cuts it,
// the cut is repaired.
func (s *Sampler) protectNewBridges(unbridged *cellSet) {
	bridges := s.bridges[:0]
	for _, shape := range &bridgeShapes {
		toGapB := shape.gapB.offset(s.Stride)
		toEndA, toEndB := shape.endA.offset(s.Stride), shape.endB.offset(s.Stride)
		for row := 1; row <= s.Size.Rows; row++ {
			oneEndIsEmpty := s.empty.neighbourMask(row, shape.endA) ^ s.empty.neighbourMask(row, shape.endB)
			endAOnBoard, endBOnBoard := s.board.neighbourMask(row, shape.endA), s.board.neighbourMask(row, shape.endB)
			gaps := unbridged[row] & unbridged.neighbourMask(row, shape.gapB) & oneEndIsEmpty
			for ; gaps != 0; gaps &= gaps - 1 {
				gapA := row*s.Stride + bits.TrailingZeros32(gaps)
				endA, endB := gapA+toEndA, gapA+toEndB
				// An end that is off the board is a side. It has no colour, so the other end is stored in its place.
				lowestBit := gaps & -gaps
				if lowestBit&endAOnBoard == 0 {
					endA = gapA + toEndB
				}
				if lowestBit&endBOnBoard == 0 {
					endB = gapA + toEndA
				}
				b := bridge{gapA: uint16(gapA), gapB: uint16(gapA + toGapB), endA: uint16(endA), endB: uint16(endB)}
				bridges = append(bridges, b)
			}
		}
	}
	s.bridges = bridges
	s.repairBridges(s.x, bridges)
}
