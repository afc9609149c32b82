package bot

import (
	"math/bits"
	"math/rand/v2"

	"jadewar/jade"
)

// A playout judges positions by filling them up at random, 64 times at once.
type playout struct {
	board
	P       *Params
	filling *filling
	rng     *rand.PCG
	pivotal []lanes
	paired  []bool
	bridges []bridge
	// credit counts, for each move, the fillings that Cross wins with it and loses with the other colour.
	credit []uint32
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

// run returns how many of the fillings Cross wins, and sets credit.
func (p *playout) run() int {
	p.scatter()
	p.keepBridges()
	crossWins := p.filling.pivots(p.open, p.pivotal)
	for _, i := range p.open {
		withX := bits.OnesCount64(p.pivotal[i] &^ (crossWins ^ p.filling.x[i]))
		withO := bits.OnesCount64(p.pivotal[i]) - withX
		if p.paired[i] {
			withX, withO = withX>>int(p.P.Shift), withO>>int(p.P.Shift)
		}
		p.credit[2*i], p.credit[2*i+1] = uint32(withX), uint32(withO)
	}
	return bits.OnesCount64(crossWins)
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

// keepBridges gives the two cells of each bridge different colours, because
// whoever needs the link would answer a stone on one with a stone on the other.
func (p *playout) keepBridges() {
	clear(p.paired)
	if p.P.Bridge == 0 {
		return
	}
	x := p.filling.x
	for _, b := range p.bridges {
		if p.stones[b.ends[0]]&p.stones[b.ends[1]] == 0 || p.stones[b.gap[0]]|p.stones[b.gap[1]] != jade.Empty {
			continue
		}
		from, to := b.gap[0], b.gap[1]
		if p.paired[to] {
			from, to = to, from
		}
		if p.paired[to] || p.paired[from] && p.P.Bridge == 2 {
			continue
		}
		x[to] = ^x[from]
		p.paired[from], p.paired[to] = true, true
	}
	if p.P.Dyn > 0 {
		in := p.filling.inside
		_ = in
		for _, b := range p.bridges {
			a, c := b.gap[0], b.gap[1]
			if p.stones[a]|p.stones[c] != jade.Empty || p.paired[a] || p.paired[c] {
				continue
			}
			if p.P.Dyn != 2 && p.stones[b.ends[0]]|p.stones[b.ends[1]] == 0 {
				continue
			}
			e := x[b.ends[0]]
			cut := ^(e ^ x[b.ends[1]]) & (e ^ x[a]) & (e ^ x[c])
			if p.P.Dyn >= 2 {
				cut &= p.rng.Uint64()
			}
			r := p.rng.Uint64()
			x[a] ^= cut & r
			x[c] ^= cut &^ r
		}
	}
}
