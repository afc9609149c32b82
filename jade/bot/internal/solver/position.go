package solver

import (
	"slices"

	"jadewar/jade"
)

// A position is what is left to play for in a game.
type position struct {
	down, across network
	live         []jade.Cell // the empty cells that may still change the winner
	dead         []jade.Cell
	turn         jade.Role
}

// newPosition reports false if the game has too many empty cells for a network.
func newPosition(g *jade.Game) (position, bool) {
	p, size := position{turn: g.Turn()}, g.Rules().Size
	if size.Rows*size.Cols-g.Played() > maxEmpty {
		return p, false
	}
	for c := range size.Cells() {
		if g.At(c) == jade.Empty {
			p.live = append(p.live, c)
		}
	}
	p.down, p.across = newNetwork(g, p.live, jade.Top, jade.Bottom), newNetwork(g, p.live, jade.Left, jade.Right)
	for i := len(p.live) - 1; i >= 0; i-- {
		if node := sideNodes + i; p.down[node]|p.across[node] == 0 {
			p.down, p.across = p.down.without(node), p.across.without(node)
			p.dead = append(p.dead, p.live[i])
			p.live = slices.Delete(p.live, i, i+1)
		}
	}
	return p, true
}

// LiveCells returns how many empty cells may still change g's winner. The work of solving it
// at least doubles with each. On a board that is far too empty to solve it counts them all.
func LiveCells(g *jade.Game) int {
	if p, ok := newPosition(g); ok {
		return len(p.live)
	}
	size := g.Rules().Size
	return size.Rows*size.Cols - g.Played()
}

// table fills the start of room, which starts clear, and uses as much again after it.
// Cross wins a full board if x joins both pairs of sides or neither.
func (p position) table(room []uint64, halted func(work int) bool) table {
	n := wordsFor(len(p.live))
	down, across := room[:n], room[n:2*n]
	p.down.tabulate(down, halted)
	p.across.tabulate(across, halted)
	for i := range down {
		down[i] ^= across[i]
		if p.turn == jade.Cross {
			down[i] = ^down[i]
		}
	}
	return table{down, len(p.live), len(p.dead)%2 == 1}
}

func (p position) move(c choice) jade.Move {
	if c == wait {
		return jade.Move{Cell: p.dead[0], Stone: jade.X}
	}
	return jade.Move{Cell: p.live[c/2], Stone: jade.O - jade.Stone(c%2)}
}
