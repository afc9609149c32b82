package bot

import (
	"math/bits"
	"math/rand/v2"

	"jadewar/jade"
)

// A playout judges positions by filling them up at random, 64 times at once.
type playout struct {
	board
	filling *filling
	rng     *rand.PCG
	pivotal []lanes
	paired  []bool // the cells in the gap of a standing bridge
	bridges []bridge
	likely  []bridge
	credit  []uint32
}

func newPlayout(b board, rng *rand.PCG) *playout {
	return &playout{
		board:   b.clone(),
		filling: newFilling(b),
		rng:     rng,
		pivotal: make([]lanes, b.area),
		paired:  make([]bool, b.area),
		bridges: b.possibleBridges(),
		credit:  make([]uint32, 2*b.area),
	}
}

// run returns how many of the fillings Cross wins.
func (p *playout) run() int {
	p.fill()
	return bits.OnesCount64(p.filling.crossWins())
}

// study is run, and also counts for each move the fillings that Cross wins with
// it and loses with the other colour. The counts last until the next call.
func (p *playout) study() (crossWins int, credit []uint32) {
	p.fill()
	cross := p.filling.pivots(p.open, p.pivotal)
	for _, i := range p.open {
		withX := bits.OnesCount64(p.pivotal[i] &^ (cross ^ p.filling.x[i]))
		withO := bits.OnesCount64(p.pivotal[i]) - withX
		if p.paired[i] { // a stone in a bridge can be answered, so it matters less than it seems to
			withX, withO = withX/2, withO/2
		}
		p.credit[2*i], p.credit[2*i+1] = uint32(withX), uint32(withO)
	}
	return bits.OnesCount64(cross), p.credit
}

func (p *playout) fill() {
	p.scatter()
	p.keepBridges()
	p.mendBridges()
}

func (p *playout) scatter() {
	for _, i := range p.open {
		switch p.stones[i] {
		case jade.Empty:
			p.filling.x[i] = p.rng.Uint64()
		case jade.X:
			p.filling.x[i] = allLanes
		case jade.O:
			p.filling.x[i] = 0
		}
	}
}

// keepBridges gives the two cells of each standing bridge different colours, because
// whoever needs the link would answer a stone on one with a stone on the other.
// It also lists the places where a filling may make a bridge.
func (p *playout) keepBridges() {
	clear(p.paired)
	p.likely = p.likely[:0]
	x, stones, paired := p.filling.x, p.stones, p.paired
	for _, b := range p.bridges {
		one, other := stones[b.oneEnd], stones[b.otherEnd]
		switch {
		case stones[b.oneGap]|stones[b.otherGap] != jade.Empty:
		case one&other != jade.Empty:
			if !paired[b.oneGap] && !paired[b.otherGap] {
				x[b.otherGap] = ^x[b.oneGap]
				paired[b.oneGap], paired[b.otherGap] = true, true
			}
		case one != other || b.oneEnd == b.otherEnd:
			p.likely = append(p.likely, b)
		}
	}
}

// mendBridges finds the bridges that a filling made to a stone or a side and then
// cut, and turns one of the two cutting stones over.
func (p *playout) mendBridges() {
	x := p.filling.x
	for _, b := range p.likely {
		if p.paired[b.oneGap] || p.paired[b.otherGap] {
			continue
		}
		end := x[b.oneEnd]
		cut := (end ^ x[b.oneGap]) & (end ^ x[b.otherGap]) &^ (end ^ x[b.otherEnd])
		toss := p.rng.Uint64()
		x[b.oneGap] ^= cut & toss
		x[b.otherGap] ^= cut &^ toss
	}
}

// A bridge is a gap of two neighbouring empty cells that both touch two stones of
// one colour. Where one end is a side of the board, the other end is given twice.
type bridge struct{ oneGap, otherGap, oneEnd, otherEnd uint16 }

// possibleBridges lists the places where there is a bridge, or could be later.
func (b board) possibleBridges() []bridge {
	isOpen := make([]bool, b.area)
	for _, i := range b.open {
		isOpen[i] = true
	}
	onFrame := func(i int) bool { return !isOpen[i] && b.stones[i] == jade.Empty }
	clockwise := [...]int{1 - b.stride, 1, b.stride, b.stride - 1, -1}
	var bridges []bridge
	for _, i := range b.open {
		for turn := range 3 {
			oneEnd, otherGap, otherEnd := i+clockwise[turn], i+clockwise[turn+1], i+clockwise[turn+2]
			if onFrame(oneEnd) {
				oneEnd = otherEnd
			} else if onFrame(otherEnd) {
				otherEnd = oneEnd
			}
			if isOpen[otherGap] && b.stones[oneEnd]|b.stones[otherEnd] != jade.X|jade.O {
				bridges = append(bridges, bridge{uint16(i), uint16(otherGap), uint16(oneEnd), uint16(otherEnd)})
			}
		}
	}
	return bridges
}
