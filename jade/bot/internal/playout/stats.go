package playout

import "math/bits"

// Features are the network's inputs for one cell. Each runs from 0 to [NumLanes].
//
// The first four count the playouts in which the cell touches an x chain that reaches the top, bottom, left and
// right side. The next four do the same for o. The rest start at [PivotalFeatures] and [StoneFeatures].
type Features [16]int16

const (
	// PivotalFeatures is the index of four counts of the playouts in which the cell's colour decides the winner.
	// They differ in the colour that Cross needs on the cell, and in the connection of x that the cell decides:
	//
	//	+0  Cross needs an x, which joins top to bottom.
	//	+1  Cross needs an x, which joins left to right.
	//	+2  Cross needs an o, which stops x from joining top to bottom.
	//	+3  Cross needs an o, which stops x from joining left to right.
	//
	// Most of these counts are small, so they are scaled up by stretchCount.
	PivotalFeatures = 8
	// StoneFeatures is the index of four flags, each 0 or NumLanes. They say whether the cell holds an x, holds an o,
	// is empty, and is in the gap of an existing bridge.
	StoneFeatures = 12
)

// A Symmetry is a combination of transformations of the board that do not change who wins.
type Symmetry uint8

// The transformations. Each has the value of the bit that it flips in an index of reachSets. A half turn exchanges
// opposite sides (bit 0), transposing exchanges top with left and bottom with right (bit 1), and swapping the colours
// exchanges the sets of x with those of o (bit 2). So set i of the transformed board is set i^symmetry of the real one.
const (
	HalfTurn Symmetry = 1 << iota
	Transposed
	SwappedColours
)

// Colour returns the colour that m has after the transformation: 0 for x and 1 for o.
func (s Symmetry) Colour(m Move) int { return int(m%2) ^ int(s/SwappedColours) }

// NeighbourhoodSize counts a cell and its six neighbours.
const NeighbourhoodSize = 7

// Neighbourhood returns the offsets from a cell's index to itself and to its six neighbours. The neighbours are in
// clockwise order on the transformed board, starting with the one above.
func (s Symmetry) Neighbourhood(stride int) [NeighbourhoodSize]int {
	right, down := 1, stride
	if s&Transposed != 0 {
		right, down = down, right
	}
	if s&HalfTurn != 0 {
		right, down = -right, -down
	}
	return [...]int{0, -down, right - down, right, down, down - right, -right}
}

// The indexes of [Stats.Outcomes].
const (
	crossWithX     = iota // Cross wins with a chain of x stones.
	crossWithO            // Cross wins with a chain of o stones.
	parallelDown          // Parallel wins from top to bottom.
	parallelAcross        // Parallel wins from left to right.
)

// Stats summarise one batch of playouts.
//
// They describe the board in a canonical orientation, so that the network has fewer cases to learn: Cross wins more
// often with x than with o, and Parallel more often from top to bottom than from left to right. Cells keep their
// indexes. The slices are valid until the next call of [Sampler.Sample].
type Stats struct {
	*Grid
	// Symmetry transforms the real board into the canonical one.
	Symmetry
	// Outcomes count the playouts with each result, indexed by the constants from crossWithX to parallelAcross.
	// A role's wins are therefore at 2*role and 2*role+1, and the first of those is never the smaller.
	Outcomes [4]int
	Features []Features // indexed by cell, and zero on the border
	Empty    []uint16   // the indexes of the empty cells
}

// Sample runs [NumLanes] playouts from the current position, and returns their statistics.
func (s *Sampler) Sample() Stats {
	unbridged := s.fill()
	joined := s.findConnections()
	outcomes := countOutcomes(&joined)

	// A half turn does not change the outcomes, so neither orientation is canonical and one is chosen at random.
	symmetry := Symmetry(s.rng.next(0) >> 63) // one random bit, which is 0 or HalfTurn
	if outcomes[crossWithX] < outcomes[crossWithO] {
		symmetry |= SwappedColours
		outcomes[crossWithX], outcomes[crossWithO] = outcomes[crossWithO], outcomes[crossWithX]
		// The stones that were o are now x. As in Hex, they join one pair of sides exactly where the other colour does
		// not join the other pair.
		joined = connections{down: joined.across.not(), across: joined.down.not()}
	}
	if outcomes[parallelDown] < outcomes[parallelAcross] {
		symmetry |= Transposed
		outcomes[parallelDown], outcomes[parallelAcross] = outcomes[parallelAcross], outcomes[parallelDown]
		joined = connections{down: joined.across, across: joined.down}
	}
	s.computeFeatures(symmetry, &joined, &unbridged)
	return Stats{Grid: s.Grid, Symmetry: symmetry, Outcomes: outcomes, Features: s.features, Empty: s.emptyCells}
}

// countOutcomes counts the lanes with each result. Where x joins neither pair of sides, o joins both.
func countOutcomes(joined *connections) (outcomes [4]int) {
	for word, down := range joined.down {
		across := joined.across[word]
		outcomes[crossWithX] += bits.OnesCount64(down & across)
		outcomes[crossWithO] += bits.OnesCount64(^(down | across))
		outcomes[parallelDown] += bits.OnesCount64(down &^ across)
		outcomes[parallelAcross] += bits.OnesCount64(across &^ down)
	}
	return outcomes
}

// computeFeatures fills s.features. It must follow findConnections, which computes two of the eight reach sets.
func (s *Sampler) computeFeatures(symmetry Symmetry, joined *connections, unbridged *cellSet) {
	for _, cell := range s.Cells {
		x, o := &s.x[cell], &s.o[cell]
		o[0], o[1], o[2], o[3] = ^x[0], ^x[1], ^x[2], ^x[3]
	}
	s.computeReach(Bottom, Right, s.x)
	s.computeReach(oReach+Top, oReach+Left, s.o)
	s.computeReach(oReach+Bottom, oReach+Right, s.o)
	var canonical reachSets
	for i := range canonical {
		canonical[i] = s.reach[i^int(symmetry)]
	}
	s.countFeatures(s.features, s.Cells, &canonical, joined, s.Stride)

	const isX, isO, isEmpty, inBridge = 0, 1, 2, 3
	setFlags := func(cells *cellSet, flags [4]int16) {
		for cell := range s.indexes(cells) {
			*(*[4]int16)(s.features[cell][StoneFeatures:]) = flags
		}
	}
	setFlags(&s.stones[symmetry.Colour(colourX)], [4]int16{isX: NumLanes})
	setFlags(&s.stones[symmetry.Colour(colourO)], [4]int16{isO: NumLanes})
	// Every empty cell is first marked as part of a bridge, and then the unbridged ones are corrected.
	setFlags(&s.empty, [4]int16{isEmpty: NumLanes, inBridge: NumLanes})
	setFlags(unbridged, [4]int16{isEmpty: NumLanes})
}
