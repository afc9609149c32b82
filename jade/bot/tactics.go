package bot

import (
	"slices"

	"jadewar/jade"
	"jadewar/jade/bot/internal/playout"
)

// WinningMoves returns every move with which the player on turn can force a win
// by the time they have made n moves, this one included, in the order of
// [jade.Game.Legal]. It does not change g.
//
// An opponent who completes the player's win is counted as losing to the
// player's next move. So with n = 1 only moves that end the game are returned,
// and a move after which every reply completes the player's win is a win in 2.
//
// The search is exact, and its time grows steeply with n and with the empty cells.
func WinningMoves(g *jade.Game, n int) []jade.Move {
	if n < 1 {
		return nil
	}
	t := newTactics(g)
	return slices.DeleteFunc(g.Legal(), func(m jade.Move) bool { return !t.forcesWin(m, n) })
}

// tactics is an exact search a few moves deep.
//
// Most of its time goes on finding the moves that lose at once, so it tests 64 moves together with the bit-sliced flood
// fill of package playout. Each move has one bit position, called its lane. The four words of a [playout.Lanes] all
// hold the same 64 boards, and each word follows a different connection.
type tactics struct {
	*playout.Grid
	game *jade.Game
	// killer is the last move that refuted a reply. It often refutes the next reply too, so it is tried first.
	killer jade.Move

	stones    []playout.Lanes
	fromStart []playout.Lanes // the stones that are connected to the top, or to the left side
	fromEnd   []playout.Lanes // the stones that are connected to the bottom, or to the right side
}

// The connection that each word follows. "Down" is from top to bottom, and "across" is from left to right.
const (
	xDown = iota
	oDown
	xAcross
	oAcross
)

const (
	lanesPerWord = 64
	allLanes     = ^uint64(0)
)

func newTactics(g *jade.Game) *tactics {
	grid := playout.NewGrid(g.Rules().Size)
	return &tactics{
		Grid:      grid,
		game:      g.Clone(),
		stones:    make([]playout.Lanes, grid.Area),
		fromStart: make([]playout.Lanes, grid.Area),
		fromEnd:   make([]playout.Lanes, grid.Area),
	}
}

// mustPlay plays a move that is known to be legal.
func mustPlay(g *jade.Game, m jade.Move) {
	if err := g.Play(m); err != nil {
		panic(err)
	}
}

// forcesWin reports whether m wins within n of the player's moves, counting m itself.
func (t *tactics) forcesWin(m jade.Move, n int) bool {
	mover := t.game.Turn()
	mustPlay(t.game, m)
	defer t.game.Undo()
	if winner, over := t.game.Winner(); over || n == 1 {
		return over && winner == mover
	}
	for reply := range t.safeMoves {
		// A safe reply already rules out a win with the next move.
		if n == 2 || t.isDefence(reply, n-1) {
			return false
		}
	}
	return true
}

// isDefence reports whether a safe reply leaves the attacker no win within n moves.
func (t *tactics) isDefence(reply jade.Move, n int) bool {
	mustPlay(t.game, reply)
	defer t.game.Undo()
	if t.game.Check(t.killer) == nil && t.forcesWin(t.killer, n) {
		return false
	}
	for _, m := range t.game.Legal() {
		if t.forcesWin(m, n) {
			t.killer = m
			return false
		}
	}
	return true
}

// safeMoves yields the legal moves that neither complete the opponent's win nor allow the opponent a win in one.
func (t *tactics) safeMoves(yield func(jade.Move) bool) {
	for moves := range slices.Chunk(t.game.Legal(), lanesPerWord) {
		losing := t.losingLanes(moves)
		for lane, m := range moves {
			if losing>>lane&1 == 0 && !yield(m) {
				return
			}
		}
	}
}

func (t *tactics) hasSafeMove() bool {
	for range t.safeMoves {
		return true
	}
	return false
}

// isThreatened reports whether the opponent could win in one move if it were their turn. With no moves to play, every
// lane holds the present position.
func (t *tactics) isThreatened() bool { return t.losingLanes(nil) != 0 }

// losingLanes plays each move in its own lane. It returns the lanes in which the opponent has then won, or can win with
// one more stone.
func (t *tactics) losingLanes(moves []jade.Move) uint64 {
	opponent := t.game.Turn().Other()
	joined := t.findConnections(moves)
	losing := wonLanes(opponent, joined)
	for c := range t.Size.Cells() {
		cell := t.Index(c)
		emptyLanes := ^(t.stones[cell][xDown] | t.stones[cell][oDown])
		if emptyLanes == 0 {
			continue
		}
		withX, withO := joined, joined
		withX[xDown] |= t.completedBy(cell, xDown)
		withX[xAcross] |= t.completedBy(cell, xAcross)
		withO[oDown] |= t.completedBy(cell, oDown)
		withO[oAcross] |= t.completedBy(cell, oAcross)
		losing |= (wonLanes(opponent, withX) | wonLanes(opponent, withO)) & emptyLanes
	}
	return losing
}

// completedBy returns the lanes in which a stone on the cell would complete a connection.
func (t *tactics) completedBy(cell, connection int) uint64 {
	return playout.LanesBeside(t.fromStart, connection, cell, t.Stride) &
		playout.LanesBeside(t.fromEnd, connection, cell, t.Stride)
}

// findConnections plays each move in its own lane, and fills t.fromStart and t.fromEnd. It returns the lanes in which
// each of the four connections is complete.
func (t *tactics) findConnections(moves []jade.Move) playout.Lanes {
	clear(t.stones)
	place := func(m jade.Move, lanes uint64) {
		words := &t.stones[t.Index(m.Cell)]
		colour := m.Stone - jade.X // 0 for x and 1 for o
		words[xDown+colour] |= lanes
		words[xAcross+colour] |= lanes
	}
	for _, m := range t.game.Moves() {
		place(m, allLanes)
	}
	for lane, m := range moves {
		place(m, 1<<lane)
	}

	clear(t.fromStart)
	clear(t.fromEnd)
	downWords := playout.Lanes{xDown: allLanes, oDown: allLanes}
	acrossWords := playout.Lanes{xAcross: allLanes, oAcross: allLanes}
	t.SeedSide(t.fromStart, playout.Top, downWords)
	t.SeedSide(t.fromEnd, playout.Bottom, downWords)
	t.SeedSide(t.fromStart, playout.Left, acrossWords)
	t.SeedSide(t.fromEnd, playout.Right, acrossWords)
	t.Flood(t.fromStart, t.fromEnd, t.stones)

	down, across := t.LanesAtSide(t.fromStart, playout.Bottom), t.LanesAtSide(t.fromStart, playout.Right)
	return playout.Lanes{xDown: down[xDown], oDown: down[oDown], xAcross: across[xAcross], oAcross: across[oAcross]}
}

// wonLanes returns the lanes that role has won, given the lanes in which each connection is complete.
func wonLanes(role jade.Role, joined playout.Lanes) uint64 {
	if role == jade.Cross {
		// If one colour joins both pairs of sides, its two paths must cross, so one chain touches all four sides.
		return joined[xDown]&joined[xAcross] | joined[oDown]&joined[oAcross]
	}
	return joined[xDown]&joined[oDown] | joined[xAcross]&joined[oAcross]
}
