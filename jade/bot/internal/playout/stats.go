package playout

import "math/bits"

// Features are the network's inputs for one cell. Each runs from 0 to [NumLanes].
//
// The first four count the playouts in which the cell touches an x chain that reaches the top, bottom, left and
// right side. The next four do the same for o. The rest start at [PivotalFeatures] and [StoneFeatures].
type Features [16]int16

const (
	// PivotalFeatures is the index of four counts of the playouts in which the cell's colour decides the winner.
	// The first two count those that Cross wins with an x here and loses with an o, with one count for each pair of
	// sides whose connection can be at stake. The other two count those that Cross wins with an o and loses with an x.
	// Most of these counts are small, so they are scaled up by stretchCount.
	PivotalFeatures = 8
	// StoneFeatures is the index of four flags, each 0 or NumLanes. They say whether the cell holds an x, holds an o,
	// is empty, and is in the gap of an existing bridge.
	StoneFeatures = 12
)

// A Symmetry is a combination of transformations of the board that do not change who wins.
type Symmetry uint8

// The transformations. Their values are chosen so that an exclusive or with a Symmetry transforms an index of
// reachSets.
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
	crossWithX = iota
	crossWithO
	parallelDown
	parallelAcross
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
	// Outcomes count the playouts that Cross wins with x, that Cross wins with o, that Parallel wins from top to
	// bottom, and that Parallel wins from left to right. A role's two counts start at twice the role's number.
	Outcomes [4]int
	Features []Features // indexed by cell, and zero on the border
	Empty    []uint16   // the indexes of the empty cells
	GameOver bool       // whether the position was won before the playouts
}

// Sample runs [NumLanes] playouts from the current position, and returns their statistics.
func (s *Sampler) Sample() Stats {
	free := s.fill()
	joined := s.findConnections()
	outcomes := countOutcomes(&joined)

	// A half turn does not change the outcomes, so neither orientation is canonical and one is chosen at random.
	symmetry := Symmetry(s.rng.next(0) >> 63)
	if outcomes[crossWithX] < outcomes[crossWithO] {
		symmetry |= SwappedColours
		outcomes[crossWithX], outcomes[crossWithO] = outcomes[crossWithO], outcomes[crossWithX]
		joined = connections{joined[1].not(), joined[0].not()}
	}
	if outcomes[parallelDown] < outcomes[parallelAcross] {
		symmetry |= Transposed
		outcomes[parallelDown], outcomes[parallelAcross] = outcomes[parallelAcross], outcomes[parallelDown]
		joined = connections{joined[1], joined[0]}
	}
	s.computeFeatures(symmetry, &joined, &free)

	// The exact test costs another flood fill, so it is made only if every playout had the same outcome.
	unanimous := max(outcomes[crossWithX], outcomes[parallelDown]) == NumLanes
	gameOver := unanimous && s.isGameOver()
	return Stats{
		Grid:     s.Grid,
		Symmetry: symmetry,
		Outcomes: outcomes,
		Features: s.features,
		Empty:    s.emptyCells,
		GameOver: gameOver,
	}
}

func countOutcomes(joined *connections) (outcomes [4]int) {
	for word, down := range joined[0] {
		across := joined[1][word]
		outcomes[crossWithX] += bits.OnesCount64(down & across)
		outcomes[crossWithO] += bits.OnesCount64(^(down | across))
		outcomes[parallelDown] += bits.OnesCount64(down &^ across)
		outcomes[parallelAcross] += bits.OnesCount64(across &^ down)
	}
	return outcomes
}

// computeFeatures fills s.features. It must follow findConnections, which computes two of the eight reach sets.
func (s *Sampler) computeFeatures(symmetry Symmetry, joined *connections, free *cellSet) {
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
	// Every empty cell is first marked as part of a bridge, and then the free cells are corrected.
	setFlags(&s.empty, [4]int16{isEmpty: NumLanes, inBridge: NumLanes})
	setFlags(free, [4]int16{isEmpty: NumLanes})
}
