package fourstate

import (
	"slices"
	"strconv"

	"jadewar/fourstate/internal/bitset"
)

// A board holds the pieces on the map. Where a piece may go depends on its own kind and
// on where the others stand, never on what they are, so a War and a View share
// this one move generator.
type board struct {
	rules    Rules
	pieces   [Points]Piece
	occupied [numSeats]bitset.Set[Point] // The points on which each seat has a piece.
}

// Rules returns the rules that the war is fought by.
func (b *board) Rules() Rules { return b.rules }

// At returns the piece on p.
func (b *board) At(p Point) Piece { return b.pieces[p] }

// Count returns how many pieces s has on the board.
func (b *board) Count(s Seat) int { return b.occupied[s].Len() }

func (b *board) put(p Point, piece Piece) {
	b.pieces[p] = piece
	b.occupied[piece.Seat] = b.occupied[piece.Seat].With(p)
}

func (b *board) remove(p Point) Piece {
	piece := b.pieces[p]
	b.occupied[piece.Seat] = b.occupied[piece.Seat].Without(p)
	b.pieces[p] = Piece{}
	return piece
}

// isMobile reports whether the piece on p is one that may move. Under the modern rules, a piece on a
// base-depot may not.
func (b *board) isMobile(p Point) bool {
	return b.pieces[p].Kind.Movable() && (!b.rules.Modern || p.Terrain() != BaseDepot)
}

// canEnter reports whether a move of s may end on p.
func (b *board) canEnter(s Seat, p Point) bool {
	occupant := b.pieces[p]
	if occupant.Kind == None {
		return !b.rules.Closed(p)
	}
	return !b.rules.Allied(s, occupant.Seat) && p.Terrain() != SafeDepot
}

// appendMoves appends every move of s.
func (b *board) appendMoves(moves []Move, s Seat) []Move {
	for from := range b.occupied[s].All {
		moves = b.AppendMovesFrom(moves, from)
	}
	return moves
}

// AppendMovesFrom appends the moves that the piece on from could make on its
// owner's turn. A face-down piece is assumed to be movable, and not a SAPPER.
func (b *board) AppendMovesFrom(moves []Move, from Point) []Move {
	if !b.isMobile(from) {
		return moves
	}
	piece := b.pieces[from]
	for _, to := range roads.paths[from] {
		if b.canEnter(piece.Seat, to) {
			moves = append(moves, Move{From: from, To: to})
		}
	}
	if len(roads.rails[from]) == 0 {
		return moves
	}
	if piece.Kind == Sapper {
		return b.appendSapperRailMoves(moves, from)
	}
	return b.appendStraightRailMoves(moves, from)
}

// appendStraightRailMoves appends the railway moves of a piece that may not turn.
func (b *board) appendStraightRailMoves(moves []Move, from Point) []Move {
	piece := b.pieces[from]
	// Two lines share each side column, so a point can lie on two rays.
	var seen [Points]bool
	for _, ray := range roads.rays[from] {
		for _, to := range ray {
			if !b.canEnter(piece.Seat, to) {
				break
			}
			if !seen[to] {
				seen[to] = true
				moves = append(moves, Move{From: from, To: to})
			}
			if b.pieces[to].Kind != None {
				break
			}
		}
	}
	return moves
}

// appendSapperRailMoves appends the railway moves of a SAPPER, which may turn any number of times.
// It is a breadth-first search that uses the appended moves as its queue, and so needs no other memory.
func (b *board) appendSapperRailMoves(moves []Move, from Point) []Move {
	var seen [Points]bool
	seen[from] = true
	seat := b.pieces[from].Seat
	for at, next := from, len(moves); ; next++ {
		// The SAPPER may end its move on an enemy, but may not go past one.
		if at == from || b.pieces[at].Kind == None {
			for _, to := range roads.rails[at] {
				if !seen[to] && b.canEnter(seat, to) {
					seen[to] = true
					moves = append(moves, Move{From: from, To: to})
				}
			}
		}
		if next == len(moves) {
			return moves
		}
		at = moves[next].To
	}
}

// canStep reports whether s has a mobile piece next to a point for which isOpen is true.
// Every longer move starts with such a step.
func (b *board) canStep(s Seat, isOpen func(Point) bool) bool {
	for from := range b.occupied[s].All {
		if !b.isMobile(from) {
			continue
		}
		for _, link := range roads.links[from] {
			if isOpen(link.To) {
				return true
			}
		}
	}
	return false
}

// CheckPiece returns the reason why s may not move the piece on from at all, or nil.
func (b *board) CheckPiece(s Seat, from Point) error {
	piece := b.pieces[from]
	switch {
	case piece.Kind == None:
		return ErrNoPiece.With(from.String())
	case piece.Seat != s:
		return ErrNotYours.With(from.String(), strconv.Itoa(int(piece.Seat)), strconv.Itoa(int(s)))
	case piece.Kind == Colours:
		return ErrColours
	case !piece.Kind.Movable():
		return ErrImmobile.With(piece.Kind.String())
	case !b.isMobile(from):
		return ErrInBase
	}
	return nil
}

// CheckMove returns the reason why s may not make m on its turn, or nil.
func (b *board) CheckMove(s Seat, m Move) error {
	if m.From >= Points || m.To >= Points {
		return ErrPoint.With(strconv.Itoa(int(max(m.From, m.To))))
	}
	if err := b.CheckPiece(s, m.From); err != nil {
		return err
	}
	var buffer [Points]Move
	if slices.Contains(b.AppendMovesFrom(buffer[:0], m.From), m) {
		return nil
	}
	return b.whyUnreachable(s, m)
}

// whyUnreachable returns the reason why a mobile piece of s cannot make the illegal move m.
func (b *board) whyUnreachable(s Seat, m Move) error {
	occupant := b.pieces[m.To]
	switch {
	case b.rules.Closed(m.To):
		return ErrClosed.With(m.To.String())
	case occupant.Kind != None && occupant.Seat == s:
		return ErrOwnPiece.With(m.To.String())
	case occupant.Kind != None && b.rules.Allied(s, occupant.Seat):
		return ErrAllyPiece.With(m.To.String())
	case !b.canEnter(s, m.To):
		return ErrSheltered
	case len(roads.rails[m.From]) == 0 || len(roads.rails[m.To]) == 0:
		return ErrTooFar
	case b.pieces[m.From].Kind == Sapper || straightRun(m) != nil:
		return ErrBlocked
	}
	return ErrTurn
}
