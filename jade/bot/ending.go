package bot

import (
	"math/bits"
	"slices"

	"jadewar/jade"
)

// An ending solves a position with few empty cells. A won game stays won, so it
// finds the winner of every filling first, and then plays on to a full board
// without looking at a chain again.
type ending struct {
	board
	crossWins []lanes // a bit for each filling, numbered by which of the open cells hold an x
	weights   []int   // a power of three for each open cell
	known     []verdict
}

type verdict uint8

const (
	unsolved verdict = iota
	won
	lost
)

// A line is a position that follows from the ending's own.
type line struct {
	empty, x uint // a bit for each open cell
	key      int  // the open cells in base three
	turn     jade.Role
}

func newEnding(g *jade.Game) *ending {
	e := &ending{board: newBoard(g)}
	positions := 1
	for range e.open {
		e.weights = append(e.weights, positions)
		positions *= 3
	}
	e.known = make([]verdict, positions)
	f := newFilling(e.board)
	for first := 0; first < 1<<len(e.open); first += laneCount {
		for bit, i := range e.open {
			f.x[i] = 0
			for lane := range laneCount {
				f.x[i] |= lanes((first+lane)>>bit&1) << lane
			}
		}
		e.crossWins = append(e.crossWins, f.crossWins())
	}
	return e
}

// solve returns a move that wins with perfect play, if there is one.
func solve(g *jade.Game) (jade.Move, bool) {
	e := newEnding(g)
	return e.winningMove(g.Clone(), line{empty: 1<<len(e.open) - 1, turn: g.Turn()})
}

// winningMove follows g for as long as an opening may be barred, and only the line after that.
func (e *ending) winningMove(g *jade.Game, l line) (jade.Move, bool) {
	for _, m := range g.Legal() {
		next := e.after(l, slices.Index(e.open, e.number(m.Cell)), m.Stone)
		var refuted bool
		if g.Played() == 0 {
			play(g, m)
			_, refuted = e.winningMove(g, next)
			g.Undo()
		} else {
			refuted = e.moverWins(next)
		}
		if !refuted {
			return m, true
		}
	}
	return jade.Move{}, false
}

func (e *ending) after(l line, bit int, stone jade.Stone) line {
	return line{
		empty: l.empty &^ (1 << bit),
		x:     l.x | uint(stone&jade.X)<<bit,
		key:   l.key + int(stone)*e.weights[bit],
		turn:  l.turn.Other(),
	}
}

func (e *ending) moverWins(l line) bool {
	if l.empty == 0 {
		return (e.crossWins[l.x/laneCount]>>(l.x%laneCount)&1 == 1) == (l.turn == jade.Cross)
	}
	if e.known[l.key] == unsolved {
		e.known[l.key] = lost
		if e.hasKnownWin(l) || e.findsWin(l) {
			e.known[l.key] = won
		}
	}
	return e.known[l.key] == won
}

// hasKnownWin looks for a move into a position that is already known to be lost.
func (e *ending) hasKnownWin(l line) bool {
	for rest := l.empty; rest != 0; rest &= rest - 1 {
		weight := e.weights[bits.TrailingZeros(rest)]
		if e.known[l.key+weight] == lost || e.known[l.key+2*weight] == lost {
			return true
		}
	}
	return false
}

func (e *ending) findsWin(l line) bool {
	for rest := l.empty; rest != 0; rest &= rest - 1 {
		bit := bits.TrailingZeros(rest)
		if !e.moverWins(e.after(l, bit, jade.X)) || !e.moverWins(e.after(l, bit, jade.O)) {
			return true
		}
	}
	return false
}
