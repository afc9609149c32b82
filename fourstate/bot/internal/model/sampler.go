package model

import (
	"math/rand/v2"

	"jadewar/fourstate"
)

// A Sampler draws determinizations of a position, in proportion to how likely the viewer believes them to be.
//
// The kinds of the pieces cannot be drawn independently, because an army has a fixed number of each. So the sampler
// finds one valid assignment, and then runs a Markov chain that swaps the kinds of two pieces (the Metropolis
// algorithm).
type Sampler struct {
	*Position
	rng    *rand.Rand
	kinds  [noPiece + 1]kind // the current state of the chain
	result Determinization
	hidden [4][]PieceID // the unidentified pieces of each seat
}

// NewSampler returns a sampler for the position.
func (p *Position) NewSampler(rng *rand.Rand) *Sampler {
	const burnInSweeps = 4
	s := &Sampler{Position: p, rng: rng}
	for id := range noPiece {
		if possible := p.Belief.possible[id]; isKnown(possible) {
			s.kinds[id] = firstKind(possible)
		} else if p.HasArmy(ownerOf(id)) {
			s.hidden[ownerOf(id)] = append(s.hidden[ownerOf(id)], id)
		}
	}
	for owner, pieces := range s.hidden {
		available := p.Belief.unidentified(&p.Board, seat(owner))
		for _, id := range pieces {
			var tried kindSet
			assigned := s.assign(id, &available, &tried)
			if !assigned { // The position was set up by hand, and does not have a legal army.
				s.kinds[id] = firstKind(p.Belief.possible[id])
			}
		}
	}
	for range burnInSweeps {
		s.sweep()
	}
	return s
}

// assign gives a piece one of its possible kinds, and reports whether it could. If none is available, it takes a kind
// from another piece and assigns that piece again. This is the augmenting-path search of bipartite matching.
func (s *Sampler) assign(id PieceID, available *fourstate.Army, tried *kindSet) bool {
	untried := s.Belief.possible[id] &^ *tried
	*tried |= untried
	for rest := untried; rest != 0; rest = withoutFirst(rest) {
		if k := firstKind(rest); available[k] > 0 {
			available[k]--
			s.kinds[id] = k
			return true
		}
	}
	for _, other := range s.hidden[ownerOf(id)] {
		k := s.kinds[other]
		if !untried.Has(k) {
			continue
		}
		reassigned := s.assign(other, available, tried)
		if reassigned {
			s.kinds[id] = k
			return true
		}
	}
	return false
}

// Sample returns the next determinization. It is valid until the next call.
func (s *Sampler) Sample() *Determinization {
	s.sweep()
	d := &s.result
	d.Board = s.Board
	d.kinds = s.kinds
	d.War = s.view.Suppose(d.kindAt)
	for viewer := range seat(4) {
		if viewer == s.Belief.viewer {
			d.beliefs[viewer] = s.Belief
		} else if s.HasArmy(viewer) {
			d.initBelief(viewer, &s.public)
		}
	}
	d.SkipStuckSeats()
	return d
}

// sweep advances the Markov chain far enough to give a nearly independent sample.
func (s *Sampler) sweep() {
	const proposalsPerPiece = 24
	for _, pieces := range s.hidden {
		n := uint64(len(pieces))
		for range proposalsPerPiece * n {
			// One random number supplies three 16-bit fractions: two choose the pieces, and one decides acceptance.
			random := s.rng.Uint64()
			a, b := pieces[(random&0xffff)*n>>16], pieces[(random>>16&0xffff)*n>>16]
			kindA, kindB := s.kinds[a], s.kinds[b]
			if kindA == kindB || !s.Belief.possible[a].Has(kindB) || !s.Belief.possible[b].Has(kindA) {
				continue
			}
			current := s.weight(a, kindA) * s.weight(b, kindB)
			proposed := s.weight(a, kindB) * s.weight(b, kindA)
			// This accepts the swap with probability proposed/current, without dividing.
			if proposed<<16 > current*(random>>48) {
				s.kinds[a], s.kinds[b] = kindB, kindA
			}
		}
	}
}

// weight returns the unnormalised probability that a piece has kind k. It is lower if k would not give the outcome of
// the piece's last fight against the current kind of its opponent. That is a penalty and not a ban, so that the chain
// can pass through such states.
func (s *Sampler) weight(id PieceID, k kind) uint64 {
	const (
		smoothing       = 8
		consistentBonus = 16
	)
	h := &s.histories[id]
	weight := uint64(s.Belief.probs[id][k]) + smoothing
	attacker, defender := k, s.kinds[h.opponent]
	if !h.wasAttacker {
		attacker, defender = defender, attacker
	}
	// The opponent's kind is None if there has been no fight, or if no kind is assigned to that piece.
	if s.kinds[h.opponent] == fourstate.None || s.rules.Fight(attacker, defender) == h.outcome {
		return weight * consistentBonus
	}
	return weight
}
