package model

import "jadewar/fourstate"

const undoRepetition = 2

// Repetition says how much a move repeats earlier play: 2 if it undoes its seat's last move, 1 if it takes a piece back
// to where that piece came from although nobody has fought since, and otherwise 0. Training penalises such moves.
// A value net alone sees nothing wrong with them, so a bot would shuffle a piece to and fro.
func (b *Board) Repetition(m fourstate.Move) int32 {
	id := b.pieceAt[m.From]
	h := &b.histories[id]
	switch {
	case h.moves == 0 || h.from != m.To || b.pieceAt[m.To] != noPiece:
		return 0
	case b.lastMoves[ownerOf(id)].mover == id:
		return undoRepetition
	case b.moveCount-int(h.lastMoved) <= b.quietMoves:
		return 1
	}
	return 0
}
