// Package playout judges positions of Jade by filling them up at random, 256 times at once.
//
// A won game stays won as the board fills, so each filling stands for a whole game played out.
package playout

import (
	"math/bits"
	"math/rand/v2"

	"jadewar/jade"
)

// Credit counts, for one cell, the fillings that Cross wins with an x there and loses with an o,
// and in its upper half the reverse. Credits can be added.
type Credit uint64

// Split returns the counts for x and for o.
func (c Credit) Split() (x, o uint32) { return uint32(c), uint32(c >> 32) }

// Halved halves both counts.
func (c Credit) Halved() Credit { return c &^ (1 << 32) / 2 }

// A Playout fills up positions that follow from one start.
type Playout struct {
	Position
	*kernels
	start   Position
	board   rows
	rng     generator
	x       []Lanes    // where the x stones are; every other cell holds an o
	inside  []Lanes    // every lane on the board, none on the frame
	halves  [4][]Lanes // what is joined to each side
	cut     []Lanes
	cells   []uint16
	bridges []bridge
	credits []Credit
}

// New returns a playout whose fillings all come from seed.
func New(start Position, seed uint64) *Playout {
	cells := func() []Lanes { return make([]Lanes, start.Area) }
	p := &Playout{
		Position: start, kernels: fastest, start: start, credits: make([]Credit, start.Area),
		x: cells(), inside: cells(), cut: cells(), halves: [4][]Lanes{cells(), cells(), cells(), cells()},
	}
	for c := range p.Size.Cells() {
		p.board[c.Row+1] |= 2 << c.Col
		p.inside[p.Number(c)] = allLanes()
		if p.stones[0][c.Row+1]&(2<<c.Col) != 0 {
			p.x[p.Number(c)] = allLanes()
		}
	}
	source := rand.NewPCG(seed, 0)
	for w := range p.rng[0] {
		p.rng[0][w], p.rng[1][w] = source.Uint64(), source.Uint64()
	}
	return p
}

// Restart takes back every move.
func (p *Playout) Restart() { p.Position = p.start }

// Play puts a stone on an empty cell.
func (p *Playout) Play(m Move) {
	p.Position.Play(m)
	if p.x[m.Cell()] = (Lanes{}); m.Stone() == jade.X {
		p.x[m.Cell()] = allLanes()
	}
}

// Run returns how many fillings Cross wins.
func (p *Playout) Run() int {
	p.fill()
	crossWins, _ := p.judge()
	return crossWins.count()
}

// Study is Run, and also finds each cell's credit, which lasts until the next call.
func (p *Playout) Study() (int, []Credit) {
	free := p.fill()
	crossWins, joined := p.judge()
	// Either x joins a pair of sides or o joins the other pair. A cell
	// settles which if it touches both halves of the colour that was cut.
	for pair, side := range [...]Side{Top, Left} {
		near, far := p.halves[side], p.halves[side^1]
		p.swap(p.cut, near, p.x, p.inside, &joined[pair])
		p.Seed(near, side^2, joined[pair])
		clear(far)
		p.Seed(far, side^1, joined[pair].not())
		p.Seed(far, side^3, joined[pair])
		p.flood(near, far, p.cut, p.Stride)
	}
	clear(p.credits)
	p.credit(p.credits, p.cells, &p.halves, p.x, &crossWins, p.Stride)
	// A stone in a bridge can be answered, so it matters less than it seems to.
	for row := 1; row <= p.Size.Rows; row++ {
		for rest := p.empty[row] &^ free[row]; rest != 0; rest &= rest - 1 {
			c := &p.credits[row*p.Stride+bits.TrailingZeros32(rest)]
			*c = c.Halved()
		}
	}
	return crossWins.count(), p.credits
}

// fill returns the cells that are in no standing bridge.
func (p *Playout) fill() rows {
	p.cells = p.AppendEmpty(p.cells[:0])
	p.scatter(p.x, p.cells, &p.rng)
	free := p.keepBridges()
	p.mendBridges(&free)
	return free
}

// judge returns the lanes that Cross wins, and those in which x joins each pair of sides.
// Cross wins a full board if x joins both or neither.
func (p *Playout) judge() (crossWins Lanes, joined [2]Lanes) {
	for _, side := range [...]Side{Top, Left} {
		clear(p.halves[side])
		p.Seed(p.halves[side], side, allLanes())
	}
	p.flood(p.halves[Top], p.halves[Left], p.x, p.Stride)
	joined = [2]Lanes{p.Arrives(p.halves[Top], Bottom), p.Arrives(p.halves[Left], Right)}
	for w := range crossWins {
		crossWins[w] = ^(joined[0][w] ^ joined[1][w])
	}
	return crossWins, joined
}

func (l Lanes) count() int {
	return bits.OnesCount64(l[0]) + bits.OnesCount64(l[1]) + bits.OnesCount64(l[2]) + bits.OnesCount64(l[3])
}
