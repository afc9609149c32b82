// Package playout plays 256 random games from a position of Jade at once, and collects statistics about them.
//
// A won game stays won as the board fills. The order of the moves therefore does not matter, and a playout is just
// a random colouring of the empty cells. The playouts are bit-sliced: each cell holds one bit for each playout, and
// one bit position is called a lane. A single flood fill then follows the chains of all 256 boards.
//
// Two facts about a full board are used throughout. As in Hex, either x joins one pair of opposite sides, or o joins
// the other pair, and never both. It follows that Cross has won if x joins both pairs or neither pair.
//
// Start reading at [Sampler.Sample]. The inner loops are in kernels.go.
package playout

import "math/rand/v2"

// A Sampler runs playouts from its Position. The caller may replace the Position with any other on the same grid.
type Sampler struct {
	Position
	// FixedSeed makes every call of [Sampler.Sample] use the same random numbers.
	FixedSeed bool

	*kernels
	board      cellSet // every cell of the board
	rng        generator
	initialRNG generator
	x, o       []Lanes // for each cell, the lanes in which it holds that colour
	reach      reachSets
	emptyCells []uint16
	bridges    []bridge // a reusable buffer
	features   []Features
}

// reachSets holds the stones that are connected to each side, for each colour. The index is a [Side] for the x
// stones, and oReach plus a Side for the o stones. Each set is indexed by cell.
type reachSets [2 * numSides][]Lanes

// oReach is the index in reachSets of the first set of o stones.
const oReach = numSides

// connections says which pairs of sides x joins on the filled boards. The assembly code depends on the order of the
// fields.
type connections struct {
	down   Lanes // the lanes in which x joins top to bottom
	across Lanes // the lanes in which x joins left to right
}

// NewSampler returns a sampler whose random numbers all come from seed.
func NewSampler(start Position, seed uint64) *Sampler {
	s := &Sampler{
		Position: start,
		kernels:  fastestKernels,
		board:    allCells(start.Size),
		x:        make([]Lanes, start.Area),
		o:        make([]Lanes, start.Area),
		features: make([]Features, start.Area),
	}
	for i := range s.reach {
		s.reach[i] = make([]Lanes, start.Area)
	}
	source := rand.NewPCG(seed, 0)
	for word := range s.rng[0] {
		s.rng[0][word], s.rng[1][word] = source.Uint64(), source.Uint64()
	}
	s.initialRNG = s.rng
	return s
}

// fill sets s.x to a new colouring of the board in every lane. It returns the unbridged cells, which are the
// empty cells that are not in the gap of an existing bridge.
func (s *Sampler) fill() cellSet {
	if s.FixedSeed {
		s.rng = s.initialRNG
	}
	s.fillRandom(s.x, s.Cells, &s.rng)
	for cell := range s.indexes(&s.stones[colourX]) {
		s.x[cell] = allLanes()
	}
	for cell := range s.indexes(&s.stones[colourO]) {
		s.x[cell] = Lanes{}
	}
	s.emptyCells = s.appendEmpty(s.emptyCells[:0])
	unbridged := s.protectExistingBridges()
	s.protectNewBridges(&unbridged)
	return unbridged
}

// computeReach computes two of the sets in s.reach, given their indexes and the stones of their colour.
func (s *Sampler) computeReach(first, second Side, stones []Lanes) {
	for _, set := range [...]Side{first, second} {
		clear(s.reach[set])
		s.SeedSide(s.reach[set], set%numSides, allLanes())
	}
	s.flood(s.reach[first], s.reach[second], stones, s.Stride)
}

// findConnections finds the pairs of sides that x joins in each lane of the filled board.
func (s *Sampler) findConnections() connections {
	s.computeReach(Top, Left, s.x)
	return connections{down: s.LanesAtSide(s.reach[Top], Bottom), across: s.LanesAtSide(s.reach[Left], Right)}
}
