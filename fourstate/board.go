package fourstate

import (
	"slices"
	"strconv"

	"jadewar/fourstate/internal/bitset"
)

// A board is pieces on the map. Where a piece may go depends on its own kind and
// on where the others stand, never on what they are, so a War and a View share
// this one move generator.
type board struct {
	rules  Rules
	pieces [Points]Piece
	held   [4]bitset.Set[Point]
}

// Rules returns the rules that the war is fought by.
func (b *board) Rules() Rules { return b.rules }

// At returns the piece on p.
func (b *board) At(p Point) Piece { return b.pieces[p] }

// Count returns how many pieces s has on the board.
func (b *board) Count(s Seat) int { return b.held[s].Len() }

func (b *board) put(p Point, piece Piece) {
	b.pieces[p] = piece
	b.held[piece.Seat] = b.held[piece.Seat].With(p)
}

func (b *board) lift(p Point) Piece {
	piece := b.pieces[p]
	b.held[piece.Seat] = b.held[piece.Seat].Without(p)
	b.pieces[p] = Piece{}
	return piece
}

// free reports whether the piece on p is one that may move.
func (b *board) free(p Point) bool {
	return b.pieces[p].Kind.Movable() && (!b.rules.Modern || p.Terrain() != BaseDepot)
}

// welcomes reports whether a move of s may end on p.
func (b *board) welcomes(s Seat, p Point) bool {
	there := b.pieces[p]
	if there.Kind == None {
		return !b.rules.Closed(p)
	}
	return !b.rules.Allied(s, there.Seat) && p.Terrain() != SafeDepot
}

// appendMoves appends every move of s.
func (b *board) appendMoves(moves []Move, s Seat) []Move {
	for from := range b.held[s].All {
		moves = b.AppendMovesFrom(moves, from)
	}
	return moves
}

// AppendMovesFrom appends the moves that the piece on from could make on its
// owner's turn. A face-down piece is taken to be a ranked one, and no SAPPER.
func (b *board) AppendMovesFrom(moves []Move, from Point) []Move {
	if !b.free(from) {
		return moves
	}
	piece := b.pieces[from]
	for _, to := range roads.paths[from] {
		if b.welcomes(piece.Seat, to) {
			moves = append(moves, Move{from, to})
		}
	}
	if len(roads.rails[from]) == 0 {
		return moves
	}
	if piece.Kind == Sapper {
		return b.appendSapperRides(moves, from)
	}
	// Two lines share each side column, so a point can lie on two rays.
	var seen [Points]bool
	for _, ray := range roads.rays[from] {
		for _, to := range ray {
			if !b.welcomes(piece.Seat, to) {
				break
			}
			if !seen[to] {
				seen[to] = true
				moves = append(moves, Move{from, to})
			}
			if b.pieces[to].Kind != None {
				break
			}
		}
	}
	return moves
}

// appendSapperRides floods the railways, using the moves it appends as its queue.
func (b *board) appendSapperRides(moves []Move, from Point) []Move {
	var seen [Points]bool
	seen[from] = true
	seat := b.pieces[from].Seat
	for at, next := from, len(moves); ; next++ {
		if at == from || b.pieces[at].Kind == None {
			for _, to := range roads.rails[at] {
				if !seen[to] && b.welcomes(seat, to) {
					seen[to] = true
					moves = append(moves, Move{from, to})
				}
			}
		}
		if next == len(moves) {
			return moves
		}
		at = moves[next].To
	}
}

// canStep reports whether s has a piece with a neighbouring point that open accepts.
// Every longer move starts with such a step.
func (b *board) canStep(s Seat, open func(Point) bool) bool {
	for from := range b.held[s].All {
		if !b.free(from) {
			continue
		}
		for _, link := range roads.links[from] {
			if open(link.To) {
				return true
			}
		}
	}
	return false
}

// CheckPiece returns the reason why s may not move the piece on from at all, or nil.
func (b *board) CheckPiece(s Seat, from Point) error {
	switch piece := b.pieces[from]; {
	case piece.Kind == None:
		return ErrNoPiece.With(from.String())
	case piece.Seat != s:
		return ErrNotYours.With(from.String(), strconv.Itoa(int(piece.Seat)), strconv.Itoa(int(s)))
	case piece.Kind == Colours:
		return ErrColours
	case !piece.Kind.Movable():
		return ErrImmobile.With(piece.Kind.String())
	case !b.free(from):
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
	var room [Points]Move
	if slices.Contains(b.AppendMovesFrom(room[:0], m.From), m) {
		return nil
	}
	switch there := b.pieces[m.To]; {
	case b.rules.Closed(m.To):
		return ErrClosed.With(m.To.String())
	case there.Kind != None && there.Seat == s:
		return ErrOwnPiece.With(m.To.String())
	case there.Kind != None && b.rules.Allied(s, there.Seat):
		return ErrAllyPiece.With(m.To.String())
	case !b.welcomes(s, m.To):
		return ErrSheltered
	case len(roads.rails[m.From]) == 0 || len(roads.rails[m.To]) == 0:
		return ErrTooFar
	case b.pieces[m.From].Kind == Sapper || straightRun(m) != nil:
		return ErrBlocked
	}
	return ErrTurn
}
