package model

import (
	"math/bits"

	"jadewar/fourstate"
)

// This file keeps up the cheap part of fourstate.Deduce move by move, which a search has no time to call.

type kinds = fourstate.Kinds

const (
	anyKind kinds = 1<<fourstate.Hidden - 1<<fourstate.Sapper
	ranks   kinds = 1<<fourstate.Mine - 1<<fourstate.Sapper
	movable       = ranks | 1<<fourstate.Bomb
)

func only(k kind) kinds      { return 1 << k }
func certain(s kinds) bool   { return s&(s-1) == 0 }
func lowest(s kinds) kind    { return kind(bits.TrailingZeros16(uint16(s)) & 15) }
func lowRank(s kinds) int    { return int(lowest(s & ranks)) }
func highRank(s kinds) int   { return bits.Len16(uint16(s&ranks) >> 1) }
func unranked(s kinds) int   { return int(s >> fourstate.Mine) }
func provedKind(s kinds) int { return int(lowest(s)) * one(certain(s)) }

// defenders holds, by rule set, outcome and attacker, the defenders that give that outcome.
var defenders = func() (all [2][fourstate.Both + 1][fourstate.Hidden]kinds) {
	for modern := range all {
		for a := fourstate.Sapper; a < fourstate.Hidden; a++ {
			for d := fourstate.Sapper; d < fourstate.Hidden; d++ {
				all[modern][fourstate.Rules{Modern: modern == 1}.Fight(a, d)][a] |= only(d)
			}
		}
	}
	return all
}()

// narrow keeps a piece to some kinds. Evidence that would leave it nothing to be is ignored.
func (f *Belief) narrow(id ID, to kinds) {
	if to &= f.kinds[id]; to != 0 && to != f.kinds[id] {
		f.kinds[id], f.narrowed = to, f.narrowed.With(id)
	}
}

func (f *Belief) prove(id ID, k kind, is bool) {
	if is {
		f.narrow(id, only(k))
	} else {
		f.narrow(id, ^only(k))
	}
}

// observe takes in the report that the board has just applied.
func (f *Belief) observe(b *Board, r *fourstate.Report) {
	f.stale = f.stale.Or(b.retold)
	if r.Moved {
		last := b.latest[b.mover]
		f.narrow(last.mover, movable)
		if b.stories[last.mover].turned {
			f.narrow(last.mover, only(fourstate.Sapper))
		}
		if last.target != nobody {
			f.prove(last.target, fourstate.Colours, r.Defeats[last.target.Field()] == fourstate.Captured)
			f.narrowed = f.narrowed.With(last.target)
		}
		for _, id := range [...]ID{last.mover, last.target} {
			if id != nobody && !b.stories[id].alive && r.Defeats[id.Field()] == fourstate.NoCause {
				f.prove(id, fourstate.Marshal, r.Shown[id.Field()] != 0)
			}
		}
	}
	for _, p := range r.Shown {
		if p < nobody && b.bases.Has(p) {
			f.narrow(p, only(fourstate.Colours))
		}
	}
	f.settle(b)
}

// settle follows what has been narrowed along the chains of fights, and through each army's make-up.
func (f *Belief) settle(b *Board) {
	for !f.narrowed.Empty() {
		news := f.narrowed
		f.narrowed, f.stale = points{}, f.stale.Or(news)
		for _, fight := range b.fights[:b.fought] {
			if !news.Has(fight.attacker) && !news.Has(fight.defender) {
				continue
			}
			var attackers, losers kinds
			for left := f.kinds[fight.attacker]; left != 0; left &= left - 1 {
				if fits := defenders[one(b.rules.Modern)][fight.outcome][lowest(left)] & f.kinds[fight.defender]; fits != 0 {
					attackers, losers = attackers|left&-left, losers|fits
				}
			}
			f.narrow(fight.attacker, attackers)
			f.narrow(fight.defender, losers)
		}
		for s := range seat(4) {
			if !news.And(b.fields[s]).Empty() {
				f.count(b, s)
			}
		}
	}
}

// count rules out the kinds of which every piece is known, and finds COLOURS that have one place left.
func (f *Belief) count(b *Board, s seat) {
	f.owed[s] = max(f.owed[s], roundsAfterNews)
	var spent kinds
	for k, left := range f.unplaced(b, s) {
		spent |= kinds(one(left <= 0)) << k
	}
	for id := s.Home(0); id.Field() == int(s); id++ {
		if !certain(f.kinds[id]) {
			f.narrow(id, ^spent)
		}
	}
	for _, bases := range [...][2]ID{{s.Home(leftBase), s.Home(rightBase)}, {s.Home(rightBase), s.Home(leftBase)}} {
		if !f.kinds[bases[0]].Has(fourstate.Colours) {
			f.narrow(bases[1], only(fourstate.Colours))
		}
	}
}

// unplaced returns the pieces of an army that the viewer cannot point to.
func (f *Belief) unplaced(b *Board, s seat) fourstate.Army {
	army := b.rules.Army()
	for _, can := range f.kinds[s.Home(0):][:Slots] {
		if can != 0 && certain(can) {
			army[lowest(can)]--
		}
	}
	return army
}
