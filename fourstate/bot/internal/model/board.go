package model

import "jadewar/fourstate"

// maxFights bounds the number of fights in a war, since each removes at least one of the 100 pieces.
const maxFights = 100

// A lastMove is the most recent move of a seat.
type lastMove struct {
	mover   PieceID // noPiece if the seat has not moved
	target  PieceID // noPiece if there was no fight
	move    fourstate.Move
	outcome fourstate.Outcome
}

type fight struct {
	attacker, defender PieceID
	outcome            fourstate.Outcome
}

// A Board is the public state of a war. It is updated incrementally, and a copy is independent of the original.
type Board struct {
	*geometry
	rules      fourstate.Rules
	moveCount  int
	quietMoves int // the number of moves since the last fight
	pieceAt    [fourstate.Points]PieceID
	// reach holds the points that are one move from each point, up to and including the first piece in each direction.
	// It ignores a SAPPER's turns. It is symmetric, so it also holds the points from which each can be attacked.
	reach        [fourstate.Points]pointSet
	armies       [4]pointSet // the points occupied by each seat
	occupied     pointSet
	closed       pointSet // the points that the rules allow no piece to enter
	coloursShown [4]bool
	lastMoves    [4]lastMove
	lastSeat     seat // the seat that moved last
	histories    [noPiece + 1]pieceHistory
	fights       [maxFights]fight
	fightCount   int
	changed      pointSet // the pieces whose histories the last report changed
}

// emptyBoard returns a board on which no piece has been placed.
func emptyBoard(rules fourstate.Rules) Board {
	b := Board{geometry: sharedGeometry(), rules: rules}
	b.reach = b.emptyReach
	for p := range point(fourstate.Points) {
		b.pieceAt[p] = noPiece
		if rules.Closed(p) {
			b.closed = b.closed.With(p)
		}
	}
	for id := range noPiece + 1 {
		isReserve := rules.House.ThreeBombs && id.Slot() == reserveSlot
		exists := rules.Plays(ownerOf(id)) && (!b.safeDepots.Has(id) || isReserve)
		b.histories[id] = newPieceHistory(id, exists)
	}
	for s := range b.lastMoves {
		b.lastMoves[s] = lastMove{mover: noPiece, target: noPiece}
	}
	return b
}

// startingBoard returns the board before the first move.
func startingBoard(rules fourstate.Rules) Board {
	b := emptyBoard(rules)
	for id := range noPiece {
		if b.histories[id].exists && !b.safeDepots.Has(id) {
			b.put(id, id) // A piece's ID is the point on which it is deployed.
		}
	}
	return b
}

// PieceAt returns the piece on p, and whether there is one.
func (b *Board) PieceAt(p point) (PieceID, bool) { return b.pieceAt[p], b.pieceAt[p] != noPiece }

// HasArmy reports whether a seat still has pieces on the board.
func (b *Board) HasArmy(s seat) bool { return !b.armies[s].Empty() }

// historyAt returns the history of the piece on p.
func (b *Board) historyAt(p point) *pieceHistory { return &b.histories[b.pieceAt[p]] }

func (b *Board) put(id PieceID, p point) {
	b.pieceAt[p] = id
	b.histories[id].at = p
	b.histories[id].alive = true
	b.armies[ownerOf(id)] = b.armies[ownerOf(id)].With(p)
	b.occupied = b.occupied.With(p)
	for q := range b.reach[p].All {
		b.reach[q] = b.reach[q].Minus(b.behind[q][p])
	}
}

func (b *Board) remove(p point) {
	id := b.pieceAt[p]
	b.pieceAt[p] = noPiece
	b.histories[id].alive = false
	b.armies[ownerOf(id)] = b.armies[ownerOf(id)].Without(p)
	b.occupied = b.occupied.Without(p)
	for q := range b.reach[p].All {
		b.reach[q] = b.reachThrough(q, p)
	}
}

// reachThrough returns what the reach of from would be if blocker were empty. The blocker must be in its reach.
func (b *Board) reachThrough(from, blocker point) pointSet {
	return b.reach[from].Or(b.reach[blocker].And(b.behind[from][blocker]))
}

// sides returns the points occupied by s and its ally, and those occupied by their enemies.
func (b *Board) sides(s seat) (friends, enemies pointSet) {
	friends = b.armies[s]
	if !b.rules.Two {
		friends = friends.Or(b.armies[s.Ally()])
	}
	return friends, b.occupied.Minus(friends)
}

// destinations returns the points to which a piece of kind k may move from p.
func (b *Board) destinations(p point, k kind, friends pointSet) pointSet {
	if !k.Movable() || b.rules.Modern && b.baseDepots.Has(p) {
		return pointSet{}
	}
	reach := b.reach[p]
	if k == fourstate.Sapper {
		reach = reach.Or(b.sapperReach(p, b.occupied.Or(b.closed)))
	}
	return reach.Minus(friends).Minus(b.occupied.And(b.safeDepots)).Minus(b.closed)
}

// apply updates the board with a report, which must be valid in the current position.
func (b *Board) apply(r fourstate.Report) {
	b.changed = pointSet{}
	if r.Moved {
		b.applyMove(r.Move, r.Outcome)
	}
	for s := range seat(4) {
		b.coloursShown[s] = b.coloursShown[s] || r.Shown[s] != 0
		if r.Defeats[s] != fourstate.NoCause {
			for p := range b.armies[s].All {
				b.remove(p)
			}
		}
	}
}

func (b *Board) applyMove(m fourstate.Move, outcome fourstate.Outcome) {
	mover, target := b.pieceAt[m.From], b.pieceAt[m.To]
	b.moveCount++
	b.quietMoves++
	b.recordReactions(mover, m)
	b.recordMove(mover, m)
	b.lastSeat = ownerOf(mover)
	b.lastMoves[b.lastSeat] = lastMove{mover: mover, target: target, move: m, outcome: outcome}
	b.remove(m.From)
	if outcome != fourstate.Moves {
		b.recordFight(fight{attacker: mover, defender: target, outcome: outcome})
	}
	if outcome == fourstate.Wins || outcome == fourstate.Both {
		b.remove(m.To)
	}
	survives := outcome == fourstate.Moves || outcome == fourstate.Wins
	if survives && !b.rules.Perishes(m.To) {
		b.put(mover, m.To)
	}
}
