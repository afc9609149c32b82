// Package model is what the war's bot knows: the public story of every piece, a
// seat's odds on the hidden ones, and the nets that choose moves and judge positions.
//
// A move is chosen from a [Board] and a [Belief] alone, and neither has a place
// for a rank that its viewer may not see. A [World] has every rank, and in play is always imagined.
package model

import (
	"jadewar/fourstate"
	"jadewar/fourstate/internal/bitset"
)

type (
	point  = fourstate.Point
	points = bitset.Set[point]
	kind   = fourstate.Kind
	seat   = fourstate.Seat
)

// An ID names a piece, living or dead, by the point on which it was deployed.
type ID = fourstate.Point

const (
	// Slots is the number of IDs that each seat has.
	Slots     = len(fourstate.Layout{})
	nobody ID = 4 * ID(Slots)
	// benched is a safe-depot's slot, which stands for the piece that three-bombs leaves in the RIP.
	benched = 6
)

// A story is what everyone has seen of one piece.
type story struct {
	at, from      point
	exists, alive bool
	turned        bool
	first, last   uint16 // the numbers of its first and latest moves
	moves, rides  uint8
	kills, holds  uint8 // fights won in attack and in defence
	escorts       uint8 // moves to the side of a friend that has won a fight
	foe, oldFoe   ID    // in its last two fights
	attacked      bool  // in the last
	outcome       fourstate.Outcome
	// It fled from an enemy, dared to come within its reach, or stood still when one came.
	fled, dared, stood manner
}

// A manner counts how often a piece has behaved in some way, and keeps the most feared enemy that it was towards.
type manner struct {
	times, wins uint8
	towards     ID
}

func (s *story) wins() int { return int(s.kills + s.holds) }

// A step is a seat's latest move.
type step struct {
	mover, target ID
	move          fourstate.Move
	outcome       fourstate.Outcome
}

type fight struct {
	attacker, defender ID
	outcome            fourstate.Outcome
}

// A Board is all that is public in a war. A copy is independent.
type Board struct {
	*atlas
	rules         fourstate.Rules
	number, quiet int
	on            [fourstate.Points]ID
	sees          [fourstate.Points]points // the reach of each point
	held          [4]points
	occupied      points
	closed        points
	shown         [4]bool
	latest        [4]step
	mover         seat // who moved last
	stories       [nobody + 1]story
	fights        [100]fight
	fought        int
	retold        points // the pieces whose stories the last report added to
}

// newBoard returns a board on which every piece exists, and none stands.
func newBoard(rules fourstate.Rules) Board {
	b := Board{atlas: theAtlas(), rules: rules}
	b.sees = b.open
	for p := range point(fourstate.Points) {
		b.on[p] = nobody
		if rules.Closed(p) {
			b.closed = b.closed.With(p)
		}
	}
	for id := range nobody + 1 {
		none := manner{towards: nobody}
		exists := rules.Plays(seat(id.Field())) && (!b.safe.Has(id) || rules.House.ThreeBombs && id.Slot() == benched)
		b.stories[id] = story{at: id, from: id, exists: exists, foe: nobody, oldFoe: nobody, fled: none, dared: none, stood: none}
	}
	for s := range b.latest {
		b.latest[s] = step{mover: nobody, target: nobody}
	}
	return b
}

func startingBoard(rules fourstate.Rules) Board {
	b := newBoard(rules)
	for id := range nobody {
		if b.stories[id].exists && !b.safe.Has(id) {
			b.put(id, id)
		}
	}
	return b
}

// On returns the piece that stands on p, if one does.
func (b *Board) On(p point) (ID, bool) { return b.on[p], b.on[p] != nobody }

// Fights reports whether a seat still has an army.
func (b *Board) Fights(s seat) bool { return !b.held[s].Empty() }

func (b *Board) put(id ID, p point) {
	b.on[p], b.stories[id].at, b.stories[id].alive = id, p, true
	b.held[id.Field()], b.occupied = b.held[id.Field()].With(p), b.occupied.With(p)
	for q := range b.sees[p].All {
		b.sees[q] = b.sees[q].Minus(b.behind[q][p])
	}
}

func (b *Board) lift(p point) {
	id := b.on[p]
	b.on[p], b.stories[id].alive = nobody, false
	b.held[id.Field()], b.occupied = b.held[id.Field()].Without(p), b.occupied.Without(p)
	for q := range b.sees[p].All {
		b.sees[q] = b.seesPast(q, p)
	}
}

// seesPast returns the reach of q, which reaches p, if p were empty.
func (b *Board) seesPast(q, p point) points { return b.sees[q].Or(b.sees[p].And(b.behind[q][p])) }

// sides returns the pieces of s's side and of its enemies.
func (b *Board) sides(s seat) (friends, enemies points) {
	friends = b.held[s]
	if !b.rules.Two {
		friends = friends.Or(b.held[s.Ally()])
	}
	return friends, b.occupied.Minus(friends)
}

// apply takes in a report, which must fit the board.
func (b *Board) apply(r fourstate.Report) {
	b.retold = points{}
	if r.Moved {
		b.move(r.Move, r.Outcome)
	}
	for s := range seat(4) {
		b.shown[s] = b.shown[s] || r.Shown[s] != 0
		if r.Defeats[s] != fourstate.NoCause {
			for p := range b.held[s].All {
				b.lift(p)
			}
		}
	}
}

func (b *Board) move(m fourstate.Move, outcome fourstate.Outcome) {
	id, target := b.on[m.From], b.on[m.To]
	b.number++
	b.quiet++
	b.noteManners(id, m)
	mover := &b.stories[id]
	if mover.moves == 0 {
		mover.first = uint16(b.number)
	}
	mover.from, mover.last, mover.moves = m.From, uint16(b.number), min(mover.moves, 200)+1
	mover.turned = mover.turned || !b.sees[m.From].Has(m.To)
	if !b.beside[m.From].Has(m.To) {
		mover.rides = min(mover.rides, 200) + 1
	}
	b.mover, b.latest[id.Field()], b.retold = seat(id.Field()), step{id, target, m, outcome}, b.retold.With(id)
	b.lift(m.From)
	if outcome != fourstate.Moves {
		b.noteFight(fight{id, target, outcome})
	}
	if outcome == fourstate.Wins || outcome == fourstate.Both {
		b.lift(m.To)
	}
	mover.at = m.To
	if outcome <= fourstate.Wins && !b.rules.Perishes(m.To) {
		b.put(id, m.To)
	}
}

func (b *Board) noteFight(f fight) {
	b.fights[b.fought], b.fought, b.quiet, b.retold = f, b.fought+1, 0, b.retold.With(f.defender)
	attacker, defender := &b.stories[f.attacker], &b.stories[f.defender]
	attacker.foe, attacker.oldFoe, attacker.attacked, attacker.outcome = f.defender, attacker.foe, true, f.outcome
	defender.foe, defender.oldFoe, defender.attacked, defender.outcome = f.attacker, defender.foe, false, f.outcome
	switch f.outcome {
	case fourstate.Wins:
		attacker.kills++
	case fourstate.Loses:
		defender.holds++
	}
}

// noteManners records what a move that is about to be made shows of its player's nerve.
func (b *Board) noteManners(id ID, m fourstate.Move) {
	owner := seat(id.Field())
	_, enemies := b.sides(owner)
	before, after := b.sees[m.From].And(enemies), b.seesPast(m.To, m.From).And(enemies)
	if b.safe.Has(m.From) {
		before = points{}
	}
	if b.safe.Has(m.To) {
		after = points{}
	}
	if b.on[m.To] == nobody {
		b.noteManner(&b.stories[id].fled, id, before.Minus(after))
		b.noteManner(&b.stories[id].dared, id, after.Minus(before))
	}
	if friend := b.mostFeared(b.sees[m.To].And(b.held[owner]).Without(m.From)); b.stories[friend].wins() > 0 {
		b.stories[id].escorts = min(b.stories[id].escorts, 200) + 1
	}
	for s := range b.latest {
		if newcomer := &b.stories[b.latest[s].mover]; newcomer.alive && enemies.Has(newcomer.at) {
			for p := range b.sees[newcomer.at].And(b.held[owner]).Minus(b.safe).Without(m.From).All {
				b.noteManner(&b.stories[b.on[p]].stood, b.on[p], points{}.With(newcomer.at))
			}
		}
	}
}

func (b *Board) noteManner(m *manner, id ID, towards points) {
	if towards.Empty() {
		return
	}
	enemy := b.mostFeared(towards)
	m.times, b.retold = min(m.times, 200)+1, b.retold.With(id)
	if wins := uint8(b.stories[enemy].wins()); wins >= m.wins {
		m.towards, m.wins = enemy, wins
	}
}

// mostFeared returns the piece that has won most fights, or else moved last, of those on some points.
func (b *Board) mostFeared(among points) ID {
	best, top := nobody, -1
	for p := range among.All {
		s := &b.stories[b.on[p]]
		if fame := s.wins()<<16 + int(s.last); fame > top {
			best, top = b.on[p], fame
		}
	}
	return best
}

// targets returns where a piece of a kind may go from p.
func (b *Board) targets(p point, k kind, friends points) points {
	if !k.Movable() || b.rules.Modern && b.bases.Has(p) {
		return points{}
	}
	reach := b.sees[p]
	if k == fourstate.Sapper {
		reach = reach.Or(b.rides(p, b.occupied.Or(b.closed)))
	}
	return reach.Minus(friends).Minus(b.occupied.And(b.safe)).Minus(b.closed)
}
