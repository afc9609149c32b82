package model

import "jadewar/fourstate"

// A pieceHistory is what everyone has seen one piece do. It is the evidence from which the belief net guesses the
// piece's kind.
type pieceHistory struct {
	at, from point // where it stands or died, and where its last move began
	exists   bool  // The ID belongs to a piece of this war.
	alive    bool
	turned   bool // It has turned a corner on the railway, as only a SAPPER can.

	firstMoved, lastMoved uint16 // move numbers
	moves                 uint8
	longMoves             uint8 // moves of more than one point along the railway
	attackWins            uint8
	defenceWins           uint8
	escorts               uint8 // moves to within reach of a piece of its own army that has won a fight

	opponent, previousOpponent PieceID           // in its last two fights
	wasAttacker                bool              // in its last fight
	outcome                    fourstate.Outcome // of its last fight, for the attacker

	fled       reaction // It moved out of an enemy's reach.
	approached reaction // It moved into an enemy's reach.
	stayed     reaction // It did not move when an enemy came within reach.
}

// A reaction counts how often a piece has behaved in one way towards enemies.
type reaction struct {
	count     uint8
	enemyWins uint8   // the number of fights that the enemy had won at the time
	enemy     PieceID // the one among those enemies that had won most fights
}

func newPieceHistory(id PieceID, exists bool) pieceHistory {
	never := reaction{enemy: noPiece}
	return pieceHistory{
		at: id, from: id, exists: exists,
		opponent: noPiece, previousOpponent: noPiece,
		fled: never, approached: never, stayed: never,
	}
}

func (h *pieceHistory) wins() int { return int(h.attackWins + h.defenceWins) }

// increment adds one to a counter, and stops well before it would overflow.
func increment(counter *uint8) {
	const limit = 200
	*counter = min(*counter, limit) + 1
}

// recordMove adds a move to the mover's history. It must be called before the piece leaves its point.
func (b *Board) recordMove(mover PieceID, m fourstate.Move) {
	h := &b.histories[mover]
	if h.moves == 0 {
		h.firstMoved = uint16(b.moveCount)
	}
	h.lastMoved = uint16(b.moveCount)
	h.from, h.at = m.From, m.To
	h.turned = h.turned || !b.reach[m.From].Has(m.To)
	increment(&h.moves)
	if !b.neighbours[m.From].Has(m.To) {
		increment(&h.longMoves)
	}
	b.changed = b.changed.With(mover)
}

func (b *Board) recordFight(f fight) {
	b.fights[b.fightCount] = f
	b.fightCount++
	b.quietMoves = 0
	b.changed = b.changed.With(f.defender)

	attacker, defender := &b.histories[f.attacker], &b.histories[f.defender]
	attacker.previousOpponent, defender.previousOpponent = attacker.opponent, defender.opponent
	attacker.opponent, defender.opponent = f.defender, f.attacker
	attacker.wasAttacker, defender.wasAttacker = true, false
	attacker.outcome, defender.outcome = f.outcome, f.outcome
	switch f.outcome {
	case fourstate.Wins:
		attacker.attackWins++
	case fourstate.Loses:
		defender.defenceWins++
	}
}

// recordReactions records which enemies a move flees from, approaches or ignores. Players keep weak pieces away from
// an enemy that has won fights, so this is evidence of rank. It must be called before the move is made.
func (b *Board) recordReactions(mover PieceID, m fourstate.Move) {
	owner := ownerOf(mover)
	h := &b.histories[mover]
	_, enemies := b.sides(owner)
	if b.pieceAt[m.To] == noPiece {
		var threatsBefore, threatsAfter pointSet
		if !b.safeDepots.Has(m.From) {
			threatsBefore = b.reach[m.From].And(enemies)
		}
		if !b.safeDepots.Has(m.To) {
			threatsAfter = b.reachThrough(m.To, m.From).And(enemies)
		}
		b.recordReaction(&h.fled, mover, threatsBefore.Minus(threatsAfter))
		b.recordReaction(&h.approached, mover, threatsAfter.Minus(threatsBefore))
	}
	others := b.armies[owner].Without(m.From)
	if escorted := b.topWinner(b.reach[m.To].And(others)); b.histories[escorted].wins() > 0 {
		increment(&h.escorts)
	}
	for s := range b.lastMoves {
		arrived := &b.histories[b.lastMoves[s].mover]
		if !arrived.alive || !enemies.Has(arrived.at) {
			continue
		}
		for p := range b.reach[arrived.at].And(others).Minus(b.safeDepots).All {
			b.recordReaction(&b.historyAt(p).stayed, b.pieceAt[p], pointSet{}.With(arrived.at))
		}
	}
}

// recordReaction counts one reaction of the piece id to the given enemies, if there are any.
func (b *Board) recordReaction(r *reaction, id PieceID, enemies pointSet) {
	if enemies.Empty() {
		return
	}
	increment(&r.count)
	b.changed = b.changed.With(id)
	enemy := b.topWinner(enemies)
	if wins := uint8(b.histories[enemy].wins()); wins >= r.enemyWins {
		r.enemy, r.enemyWins = enemy, wins
	}
}

// topWinner returns the piece on the given points that has won most fights, or noPiece if there are no points. A tie
// goes to the piece that moved most recently.
func (b *Board) topWinner(among pointSet) PieceID {
	best, bestKey := noPiece, -1
	for p := range among.All {
		h := b.historyAt(p)
		// The key orders by wins first, and then by the 16-bit number of the last move.
		if key := h.wins()<<16 + int(h.lastMoved); key > bestKey {
			best, bestKey = b.pieceAt[p], key
		}
	}
	return best
}
