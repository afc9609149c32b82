package model

import (
	"math/rand/v2"

	"jadewar/fourstate"
)

// A Dealer draws whole armies that fit what a viewer knows, as often as the odds say.
type Dealer struct {
	*Position
	rng    *rand.Rand
	ranks  [nobody + 1]kind
	world  World
	hidden [4][]ID
}

// Dealer starts drawing armies for a position.
func (p *Position) Dealer(rng *rand.Rand) *Dealer {
	const burnIn = 4
	d := &Dealer{Position: p, rng: rng}
	for id := range nobody {
		if can := p.Belief.kinds[id]; certain(can) {
			d.ranks[id] = lowest(can)
		} else if p.Fights(seat(id.Field())) {
			d.hidden[id.Field()] = append(d.hidden[id.Field()], id)
		}
	}
	for s, army := range d.hidden {
		spare := p.Belief.unplaced(&p.Board, seat(s))
		for _, id := range army {
			if found := d.give(id, &spare, new(kinds)); !found {
				d.ranks[id] = lowest(p.Belief.kinds[id])
			}
		}
	}
	for range burnIn {
		d.shuffle()
	}
	return d
}

// give finds a piece a kind not yet tried, if need be by finding another for a piece that has it.
func (d *Dealer) give(id ID, spare *fourstate.Army, tried *kinds) bool {
	untried := d.Belief.kinds[id] &^ *tried
	*tried |= untried
	for left := untried; left != 0; left &= left - 1 {
		if k := lowest(left); spare[k] > 0 {
			spare[k]--
			d.ranks[id] = k
			return true
		}
	}
	for _, other := range d.hidden[id.Field()] {
		if k := d.ranks[other]; untried.Has(k) && d.give(other, spare, tried) {
			d.ranks[id] = k
			return true
		}
	}
	return false
}

// Deal returns the war that the position would be with the next armies. It lasts until the next call.
func (d *Dealer) Deal() *World {
	d.shuffle()
	w := &d.world
	w.Board, w.ranks = d.Board, d.ranks
	w.War = d.view.Suppose(func(at point) kind { return d.ranks[d.on[at]] })
	for s := range seat(4) {
		if s == d.Belief.viewer {
			w.beliefs[s] = d.Belief
		} else if d.Fights(s) {
			w.seat(s, &d.public)
		}
	}
	w.SkipStuck()
	return w
}

// shuffle makes new armies from the last by exchanging pieces (Metropolis's method).
func (d *Dealer) shuffle() {
	const triesPerPiece = 24
	for _, army := range d.hidden {
		for range triesPerPiece * len(army) {
			lot := d.rng.Uint64()
			a, b := army[(lot&0xffff)*uint64(len(army))>>16], army[(lot>>16&0xffff)*uint64(len(army))>>16]
			ka, kb := d.ranks[a], d.ranks[b]
			if ka != kb && d.Belief.kinds[a].Has(kb) && d.Belief.kinds[b].Has(ka) &&
				d.weight(a, kb)*d.weight(b, ka)<<16 > d.weight(a, ka)*d.weight(b, kb)*(lot>>48) {
				d.ranks[a], d.ranks[b] = kb, ka
			}
		}
	}
}

// weight says how well a kind suits a piece, and the last fight that it had.
func (d *Dealer) weight(id ID, k kind) uint64 {
	story, weight := &d.stories[id], uint64(d.Belief.odds[id][k])+8
	attacker, defender := k, d.ranks[story.foe]
	if !story.attacked {
		attacker, defender = defender, attacker
	}
	if d.ranks[story.foe] == fourstate.None || d.rules.Fight(attacker, defender) == story.outcome {
		return weight << 4
	}
	return weight
}
