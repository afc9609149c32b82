package model

import "jadewar/fourstate"

// This file deduces the possible kinds of each piece by constraint propagation. It is an incremental version of the
// cheaper rules of fourstate.Deduce, which is too slow to call for every move of a playout.

// defendersFor holds the kinds of defender that give an outcome against an attacker. It is indexed by the rule set (1
// for modern), the outcome and the attacker.
var defendersFor = func() (table [2][fourstate.Both + 1][fourstate.Hidden]kindSet) {
	for ruleSet := range table {
		rules := fourstate.Rules{Modern: ruleSet == 1}
		for attacker := fourstate.Sapper; attacker < fourstate.Hidden; attacker++ {
			for defender := fourstate.Sapper; defender < fourstate.Hidden; defender++ {
				table[ruleSet][rules.Fight(attacker, defender)][attacker] |= only(defender)
			}
		}
	}
	return table
}()

// setPossible replaces the possible kinds of a piece, and queues the piece for propagate.
func (bl *Belief) setPossible(id PieceID, kinds kindSet) {
	bl.possible[id] = kinds
	bl.narrowed = bl.narrowed.With(id)
}

// reveal records the kind of a piece that the viewer sees, whatever was deduced before. It ignores None and Hidden.
func (bl *Belief) reveal(id PieceID, k kind) {
	if k != fourstate.None && k != fourstate.Hidden && bl.possible[id] != only(k) {
		bl.setPossible(id, only(k))
	}
}

// narrow restricts a piece to the allowed kinds. It ignores evidence that would leave no kind possible, which can come
// from a position that was set up by hand.
func (bl *Belief) narrow(id PieceID, allowed kindSet) {
	if remaining := bl.possible[id] & allowed; remaining != 0 && remaining != bl.possible[id] {
		bl.setPossible(id, remaining)
	}
}

// narrowByTest records that a piece is, or is not, of kind k.
func (bl *Belief) narrowByTest(id PieceID, k kind, isKind bool) {
	if isKind {
		bl.narrow(id, only(k))
	} else {
		bl.narrow(id, ^only(k))
	}
}

// observe draws conclusions from the report that the board has just applied.
func (bl *Belief) observe(b *Board, r *fourstate.Report) {
	bl.stale = bl.stale.Or(b.changed)
	if r.Moved {
		bl.observeMove(b, r)
	}
	for _, p := range r.Shown {
		// The COLOURS never move, so their point is also their ID. A seat with none shown has point 0 here.
		if p < noPiece && b.baseDepots.Has(p) {
			bl.narrow(p, only(fourstate.Colours))
		}
	}
	bl.propagate(b)
}

func (bl *Belief) observeMove(b *Board, r *fourstate.Report) {
	last := b.lastMoves[b.lastSeat]
	bl.narrow(last.mover, movableKinds)
	if b.histories[last.mover].turned {
		bl.narrow(last.mover, only(fourstate.Sapper))
	}
	if last.target != noPiece {
		bl.narrowByTest(last.target, fourstate.Colours, r.Defeats[ownerOf(last.target)] == fourstate.Captured)
		bl.narrowed = bl.narrowed.With(last.target) // This makes propagate examine the new fight.
	}
	// A seat's COLOURS are shown exactly when its MARSHAL dies.
	for _, id := range [...]PieceID{last.mover, last.target} {
		if id != noPiece && !b.histories[id].alive && r.Defeats[ownerOf(id)] == fourstate.NoCause {
			bl.narrowByTest(id, fourstate.Marshal, r.Shown[ownerOf(id)] != 0)
		}
	}
}

// propagate applies the constraints that involve the narrowed pieces, until nothing more changes.
func (bl *Belief) propagate(b *Board) {
	for !bl.narrowed.Empty() {
		narrowed := bl.narrowed
		bl.narrowed = pointSet{}
		bl.stale = bl.stale.Or(narrowed)
		for _, f := range b.fights[:b.fightCount] {
			if narrowed.Has(f.attacker) || narrowed.Has(f.defender) {
				bl.narrowByFight(b, f)
			}
		}
		for s := range seat(4) {
			if !narrowed.And(b.fields[s]).Empty() {
				bl.narrowByCounts(b, s)
			}
		}
	}
}

// narrowByFight keeps only the kinds of the two pieces that could have given the fight's outcome.
func (bl *Belief) narrowByFight(b *Board, f fight) {
	table := &defendersFor[b2i(b.rules.Modern)][f.outcome]
	var attackers, defenders kindSet
	for rest := bl.possible[f.attacker]; rest != 0; rest = withoutFirst(rest) {
		attacker := firstKind(rest)
		if matching := table[attacker] & bl.possible[f.defender]; matching != 0 {
			attackers |= only(attacker)
			defenders |= matching
		}
	}
	bl.narrow(f.attacker, attackers)
	bl.narrow(f.defender, defenders)
}

// narrowByCounts rules out the kinds whose pieces have all been identified in an army. It also identifies the COLOURS
// when only one base-depot can hold them.
func (bl *Belief) narrowByCounts(b *Board, s seat) {
	bl.pendingRounds[s] = max(bl.pendingRounds[s], roundsAfterDeduction)
	var exhausted kindSet
	for k, count := range bl.unidentified(b, s) {
		if count <= 0 {
			exhausted |= only(kind(k))
		}
	}
	for id := s.Home(0); ownerOf(id) == s; id++ {
		if !isKnown(bl.possible[id]) {
			bl.narrow(id, ^exhausted)
		}
	}
	left, right := s.Home(leftBaseSlot), s.Home(rightBaseSlot)
	if !bl.possible[left].Has(fourstate.Colours) {
		bl.narrow(right, only(fourstate.Colours))
	}
	if !bl.possible[right].Has(fourstate.Colours) {
		bl.narrow(left, only(fourstate.Colours))
	}
}

// unidentified counts, by kind, the pieces of an army that the viewer has not identified. Dead pieces are included.
func (bl *Belief) unidentified(b *Board, s seat) fourstate.Army {
	army := b.rules.Army()
	for _, possible := range bl.possible[s.Home(0):][:Slots] {
		if possible != 0 && isKnown(possible) {
			army[firstKind(possible)]--
		}
	}
	return army
}
