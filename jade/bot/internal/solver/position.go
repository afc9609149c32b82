package solver

import (
	"slices"

	"jadewar/jade"
)

// A position is a game reduced to its live cells. It connects the real board to a truth table.
type position struct {
	down   graph       // how x can join top to bottom
	across graph       // how x can join left to right
	live   []jade.Cell // the empty cells that may still change the winner, in the order of the graphs' nodes
	dead   []jade.Cell // the other empty cells
	turn   jade.Role
}

// newPosition reduces g to its live cells. It reports false if g has too many empty cells for a graph.
func newPosition(g *jade.Game) (position, bool) {
	if countEmpty(g) > maxGraphCells {
		return position{}, false
	}
	p := position{turn: g.Turn()}
	for c := range g.Rules().Size.Cells() {
		if g.At(c) == jade.Empty {
			p.live = append(p.live, c)
		}
	}
	p.down = newGraph(g, p.live, topToBottom)
	p.across = newGraph(g, p.live, leftToRight)
	// A cell is dead if it was pruned from both graphs.
	for i := len(p.live) - 1; i >= 0; i-- {
		if node := sideNodes + i; p.down[node]|p.across[node] == 0 {
			p.down, p.across = p.down.removeNode(node), p.across.removeNode(node)
			p.dead = append(p.dead, p.live[i])
			p.live = slices.Delete(p.live, i, i+1)
		}
	}
	return p, true
}

func countEmpty(g *jade.Game) int {
	size := g.Rules().Size
	return size.Rows*size.Cols - g.Played()
}

// LiveCells returns how many empty cells may still change the winner of g. If the board is far too empty to solve, it
// counts every empty cell.
func LiveCells(g *jade.Game) int {
	if p, ok := newPosition(g); ok {
		return len(p.live)
	}
	return countEmpty(g)
}

// truthTable builds the position's truth table at the start of scratch, which must be zeroed and twice as long as the
// table. The table is incomplete if addWork reports that the solver must stop.
func (p position) truthTable(scratch []uint64, addWork func(work int) (stop bool)) truthTable {
	n := wordsFor(len(p.live))
	words, across := scratch[:n], scratch[n:2*n]
	p.down.tabulate(words, addWork)
	p.across.tabulate(across, addWork)
	// Parallel wins a full board if x joins exactly one pair of sides. Otherwise Cross wins.
	for i := range words {
		words[i] ^= across[i]
		if p.turn == jade.Cross {
			words[i] = ^words[i]
		}
	}
	return truthTable{words: words, cells: len(p.live), canPass: len(p.dead)%2 == 1}
}

// move converts an action on the position's truth table to a move on the board.
func (p position) move(a action) jade.Move {
	if a == pass {
		return jade.Move{Cell: p.dead[0], Stone: jade.X}
	}
	return jade.Move{Cell: p.live[a.cell()], Stone: jade.O - jade.Stone(a.colourBit())}
}
