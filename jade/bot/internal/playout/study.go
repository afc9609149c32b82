package playout

import "math/bits"

// Features describe one cell, each from 0 to Count. The first eight are the fillings
// in which it touches an x chain that reaches each side, and then an o chain.
type Features [16]int16

// Where the other features start.
const (
	// Decides is two counts of the fillings that Cross wins with an x here and loses with an o, one
	// for each pair of sides that is at stake, and two of the reverse. Small counts are stretched.
	Decides = 8
	// Stones is whether the cell holds an x, holds an o, is empty, and is in a standing bridge.
	Stones = 12
)

// A Symmetry is a way of looking at a position that does not change the game.
type Symmetry uint8

// The bits of a Symmetry, which are also what it does to the number of a colour and side.
const (
	HalfTurn Symmetry = 1 << iota
	Transposed
	SwappedColours
)

// Colour returns 0 if m is seen as an x, and 1 if as an o.
func (s Symmetry) Colour(m Move) int { return int(m%2) ^ int(s/SwappedColours) }

// Around returns the steps from a cell to itself and to its neighbours, in the order that they are seen.
func (s Symmetry) Around(stride int) [7]int {
	right, down := 1, stride
	if s&Transposed != 0 {
		right, down = down, right
	}
	if s&HalfTurn != 0 {
		right, down = -right, -down
	}
	return [...]int{0, -down, right - down, right, down, down - right, -right}
}

// A Study is what the fillings say about a position. It is seen so that Cross's better
// colour is x, and Parallel's better way is from top to bottom. Its slices last until the next one.
type Study struct {
	*Grid
	Symmetry
	// Outcomes count the fillings that Cross wins with x and with o, and Parallel down and across.
	Outcomes [4]int
	Features []Features // by cell, and zero on the frame
	Empty    []uint16
	Over     bool
}

// Study fills the position up.
func (p *Playout) Study() Study {
	free := p.fill()
	joined := p.judge()
	s := Study{Grid: p.Grid, Symmetry: Symmetry(p.rng.next(0) >> 63), Features: p.features, Empty: p.empties}
	for w, down := range joined[0] {
		across := joined[1][w]
		for k, lanes := range [...]uint64{down & across, ^(down | across), down &^ across, across &^ down} {
			s.Outcomes[k] += bits.OnesCount64(lanes)
		}
	}
	if n := &s.Outcomes; n[0] < n[1] {
		s.Symmetry, n[0], n[1], joined = s.Symmetry|SwappedColours, n[1], n[0], [2]Lanes{joined[1].not(), joined[0].not()}
	}
	if n := &s.Outcomes; n[2] < n[3] {
		s.Symmetry, n[2], n[3], joined = s.Symmetry|Transposed, n[3], n[2], [2]Lanes{joined[1], joined[0]}
	}
	p.describe(s.Symmetry, &joined, &free)
	s.Over = max(s.Outcomes[0], s.Outcomes[2]) == Count && p.decided()
	return s
}

func (p *Playout) describe(seen Symmetry, joined *[2]Lanes, free *rows) {
	for _, i := range p.Cells {
		x, o := &p.x[i], &p.o[i]
		o[0], o[1], o[2], o[3] = ^x[0], ^x[1], ^x[2], ^x[3]
	}
	p.floodFrom(Bottom, Right, p.x)
	p.floodFrom(4+Top, 4+Left, p.o)
	p.floodFrom(4+Bottom, 4+Right, p.o)
	var reach [8][]Lanes
	for k := range reach {
		reach[k] = p.reach[k^int(seen)]
	}
	p.survey(p.features, p.Cells, &reach, joined, p.Stride)
	mark := func(some *rows, with [4]int16) {
		for i := range p.cells(some) {
			*(*[4]int16)(p.features[i][Stones:]) = with
		}
	}
	mark(&p.stones[seen.Colour(0)], [4]int16{0: Count})
	mark(&p.stones[seen.Colour(1)], [4]int16{1: Count})
	mark(&p.empty, [4]int16{2: Count, Count})
	mark(free, [4]int16{2: Count})
}
