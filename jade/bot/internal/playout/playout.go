// Package playout judges positions of Jade by filling them up at random, 256 times at once.
//
// A won game stays won as the board fills, so each filling stands for a whole game played out.
package playout

import "math/rand/v2"

// A Playout fills up its Position, which may be changed for any other on the same grid.
type Playout struct {
	Position
	Steady bool // whether it makes the same fillings every time

	*kernels
	board      rows
	rng, first generator
	x, o       []Lanes
	reach      [8][]Lanes // the x stones that are joined to each side, and then the o stones
	empties    []uint16
	bridges    []bridge
	features   []Features
}

// New returns a playout whose fillings all come from seed.
func New(start Position, seed uint64) *Playout {
	p := &Playout{kernels: fastest, x: make([]Lanes, start.Area), o: make([]Lanes, start.Area), features: make([]Features, start.Area)}
	for k := range p.reach {
		p.reach[k] = make([]Lanes, start.Area)
	}
	for row := range start.Size.Rows {
		p.board[row+1] = 1<<(start.Size.Cols+1) - 2
	}
	source := rand.NewPCG(seed, 0)
	for w := range p.rng[0] {
		p.rng[0][w], p.rng[1][w] = source.Uint64(), source.Uint64()
	}
	p.Position, p.first = start, p.rng
	return p
}

// fill returns the cells that are in no standing bridge.
func (p *Playout) fill() rows {
	if p.Steady {
		p.rng = p.first
	}
	p.scatter(p.x, p.Cells, &p.rng)
	for colour, lanes := range [...]Lanes{allLanes(), {}} {
		for i := range p.cells(&p.stones[colour]) {
			p.x[i] = lanes
		}
	}
	p.empties = p.appendEmpty(p.empties[:0])
	free := p.keepBridges()
	p.mendBridges(&free)
	return free
}

// floodFrom sets two of the reaches, which have the same colour, to the stones that are joined to their sides.
func (p *Playout) floodFrom(one, other Side, stones []Lanes) {
	for _, k := range [...]Side{one, other} {
		clear(p.reach[k])
		p.Seed(p.reach[k], k%4, allLanes())
	}
	p.flood(p.reach[one], p.reach[other], stones, p.Stride)
}

// judge returns the lanes in which x joins top to bottom, and left to right.
// Cross wins a full board if x joins both or neither.
func (p *Playout) judge() [2]Lanes {
	p.floodFrom(Top, Left, p.x)
	return [2]Lanes{p.Arrives(p.reach[Top], Bottom), p.Arrives(p.reach[Left], Right)}
}

// decided reports whether the game is over: whether it ends alike with all x and with all o.
func (p *Playout) decided() bool {
	for _, i := range p.empties {
		p.x[i] = Lanes{ones}
	}
	joined := p.judge()
	return joined[0][0] == joined[0][1] && joined[1][0] == joined[1][1]
}
