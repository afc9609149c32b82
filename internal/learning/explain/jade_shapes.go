package explain

import (
	"slices"

	"jadewar/internal/game/hex"
	"jadewar/jade"
	"jadewar/jade/bot"
)

// This file finds the shapes that Jade's lessons teach: bridges, groups, ladders and dead cells.

var (
	allSides = [...]jade.Sides{jade.Top, jade.Bottom, jade.Left, jade.Right}
	allPairs = [...]jade.Sides{hex.TopAndBottom, hex.LeftAndRight}
)

// A board adds questions about shapes to a position.
type board struct{ *jade.Game }

func (b board) size() jade.Size { return b.Rules().Size }

func (b board) isEmpty(c jade.Cell) bool { return b.size().Has(c) && b.At(c) == jade.Empty }

// with returns the position after a legal move.
func (b board) with(m jade.Move) board {
	next := b.Clone()
	_ = next.Play(m)
	return board{next}
}

// sharedSide returns the side that two neighbouring cells both touch, or 0.
func (b board) sharedSide(cells [2]jade.Cell) jade.Sides {
	return hex.SidesOf(b.size(), cells[0]) & hex.SidesOf(b.size(), cells[1])
}

// A bridge leads from a stone to its far end, past two gaps that touch both. The far end of a bridge to a side is off
// the board.
type bridge struct {
	gaps [2]jade.Cell
	end  jade.Cell
}

// openBridges returns the bridges from a cell whose gaps are both empty, whatever is at their far ends.
func (b board) openBridges(c jade.Cell) (bridges []bridge) {
	for i, step := range hex.Steps {
		nextStep := hex.Steps[(i+1)%len(hex.Steps)]
		gaps := [2]jade.Cell{hex.Add(c, step), hex.Add(c, nextStep)}
		if b.isEmpty(gaps[0]) && b.isEmpty(gaps[1]) {
			bridges = append(bridges, bridge{gaps: gaps, end: hex.Add(gaps[0], nextStep)})
		}
	}
	return bridges
}

// A Group is the stones of one colour that are connected by touching or by bridges.
type Group struct {
	Stone jade.Stone
	// Cells starts with the stone by which the group is named.
	Cells []jade.Cell
	// Sides are the sides that the group touches, or has a bridge to.
	Sides jade.Sides
	// UsesBridges is false if the group is a single chain that touches all of its Sides.
	UsesBridges bool
}

// groupAt returns the group of the stone on a cell.
func (b board) groupAt(start jade.Cell) Group {
	g := Group{Stone: b.At(start), Cells: []jade.Cell{start}}
	add := func(c jade.Cell) {
		if b.At(c) == g.Stone && !slices.Contains(g.Cells, c) {
			g.Cells = append(g.Cells, c)
		}
	}
	for i := 0; i < len(g.Cells); i++ {
		c := g.Cells[i]
		g.Sides |= hex.SidesOf(b.size(), c)
		for _, next := range hex.Neighbours(c) {
			add(next)
		}
		for _, bridge := range b.openBridges(c) {
			add(bridge.end)
			if !b.size().Has(bridge.end) {
				g.Sides |= b.sharedSide(bridge.gaps)
			}
		}
	}
	chain := b.ChainAt(start)
	g.UsesBridges = len(chain.Cells) < len(g.Cells) || chain.Sides != g.Sides
	return g
}

// groupsNear returns the groups of one colour that touch an empty cell or are a bridge away from it, largest first.
// Each is named by a stone that is near the cell.
func (b board) groupsNear(c jade.Cell, stone jade.Stone) (groups []Group) {
	neighbours := hex.Neighbours(c)
	near := neighbours[:]
	for _, bridge := range b.openBridges(c) {
		near = append(near, bridge.end)
	}
	for _, cell := range near {
		isKnown := slices.ContainsFunc(groups, func(g Group) bool { return slices.Contains(g.Cells, cell) })
		if b.At(cell) == stone && !isKnown {
			groups = append(groups, b.groupAt(cell))
		}
	}
	slices.SortStableFunc(groups, func(x, y Group) int { return len(y.Cells) - len(x.Cells) })
	return groups
}

// unreachable is the cost of a connection that the other colour has cut.
const unreachable = 1 << 16

// costsFrom returns how many stones of one colour must be added to connect each cell to any of the given ones. Both
// ends of a path are counted.
func (b board) costsFrom(cells []jade.Cell, stone jade.Stone) map[jade.Cell]int {
	costs := map[jade.Cell]int{}
	var queue []jade.Cell
	reach := func(c jade.Cell, cost int) {
		if !b.size().Has(c) || b.At(c) == stone.Other() {
			return
		}
		if b.At(c) == jade.Empty {
			cost++
		}
		if known, found := costs[c]; !found || cost < known {
			costs[c] = cost
			queue = append(queue, c)
		}
	}
	for _, c := range cells {
		reach(c, 0)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, next := range hex.Neighbours(queue[0]) {
			reach(next, costs[queue[0]])
		}
	}
	return costs
}

// costToSide returns the lowest of the costs along a side, or unreachable.
func (b board) costToSide(costs map[jade.Cell]int, side jade.Sides) int {
	lowest := unreachable
	for c, cost := range costs {
		if hex.SidesOf(b.size(), c).Has(side) {
			lowest = min(lowest, cost)
		}
	}
	return lowest
}

// A gap is an empty cell seen as one of the two cells between the ends of a bridge.
type gap struct {
	stone jade.Stone
	// ends holds the two stones, or the one stone of a bridge to a side.
	ends  []jade.Cell
	side  jade.Sides
	other jade.Cell // the bridge's other gap
}

// gapsAt returns the bridges that have a gap on an empty cell, whatever is in their other gap. It leaves out those
// whose ends are already connected.
func (b board) gapsAt(c jade.Cell) (gaps []gap) {
	ring := hex.Neighbours(c)
	for i, other := range ring {
		first, second := ring[(i+len(ring)-1)%len(ring)], ring[(i+1)%len(ring)]
		if !b.size().Has(first) {
			first, second = second, first
		}
		chain := b.ChainAt(first)
		if chain.Stone == jade.Empty || !b.size().Has(other) {
			continue
		}
		side := b.sharedSide([2]jade.Cell{c, other})
		switch {
		case !b.size().Has(second) && !chain.Sides.Has(side):
			gaps = append(gaps, gap{stone: chain.Stone, ends: []jade.Cell{first}, side: side, other: other})
		case b.At(second) == chain.Stone && !slices.Contains(chain.Cells, second):
			gaps = append(gaps, gap{stone: chain.Stone, ends: []jade.Cell{first, second}, other: other})
		}
	}
	return gaps
}

// wasEntered reports whether a gap's bridge was once whole, and the other colour has since entered it.
func (b board) wasEntered(g gap) bool {
	if b.At(g.other) != g.stone.Other() {
		return false
	}
	moves := b.Moves()
	entry := slices.IndexFunc(moves, func(m jade.Move) bool { return m.Cell == g.other })
	return !slices.ContainsFunc(moves[entry:], func(m jade.Move) bool { return slices.Contains(g.ends, m.Cell) })
}

// cellsOnSide returns the two neighbours of a cell that touch a side. The result is false unless the cell is in the
// second row from that side.
func (b board) cellsOnSide(c jade.Cell, side jade.Sides) (cells []jade.Cell, isInSecondRow bool) {
	for _, next := range hex.Neighbours(c) {
		if b.size().Has(next) && hex.SidesOf(b.size(), next).Has(side) {
			cells = append(cells, next)
		}
	}
	return cells, len(cells) == 2 && !hex.SidesOf(b.size(), c).Has(side)
}

// ladderBehind returns a neighbour of c that is the head of a ladder along a side: a stone in the second row, whose
// two cells in the first row both hold the other colour.
func (b board) ladderBehind(c jade.Cell, stone jade.Stone, side jade.Sides) (head jade.Cell, found bool) {
	for _, next := range hex.Neighbours(c) {
		below, isInSecondRow := b.cellsOnSide(next, side)
		if b.At(next) == stone && isInSecondRow && b.At(below[0]) == stone.Other() && b.At(below[1]) == stone.Other() {
			return next, true
		}
	}
	return jade.Cell{}, false
}

// isDead reports whether the neighbours of an empty cell show that its colour can never matter. This is so if, for both
// colours, every two neighbours that it could connect are connected round it already. It finds no dead cells on the
// sides of the board.
func (b board) isDead(c jade.Cell) bool {
	if hex.SidesOf(b.size(), c) != 0 {
		return false
	}
	var ring [len(hex.Steps)]jade.Stone
	for i, next := range hex.Neighbours(c) {
		ring[i] = b.At(next)
	}
	return !connectsAnything(ring, jade.X) && !connectsAnything(ring, jade.O)
}

// connectsAnything reports whether a stone in the middle of a ring could make a connection that the ring does not make.
func connectsAnything(ring [len(hex.Steps)]jade.Stone, stone jade.Stone) bool {
	isOwnBetween := func(from, to int) bool {
		for i := from + 1; i < to; i++ {
			if ring[i%len(ring)] != stone {
				return false
			}
		}
		return true
	}
	for i := range ring {
		for j := i + 1; j < len(ring); j++ {
			areUsable := ring[i] != stone.Other() && ring[j] != stone.Other()
			if areUsable && !isOwnBetween(i, j) && !isOwnBetween(j, i+len(ring)) {
				return true
			}
		}
	}
	return false
}

// winningMoves returns the moves that would complete the win of each role, whoever made them.
func (b board) winningMoves() (byRole [2][]jade.Move) {
	game := b.Clone()
	for _, m := range game.Legal() {
		_ = game.Play(m)
		if winner, over := game.Winner(); over {
			byRole[winner] = append(byRole[winner], m)
		}
		game.Undo()
	}
	return byRole
}

// hasSafeMove reports whether the role on turn has a move after which the opponent neither has won nor can win at once.
// The opponent's known threats are tried first, which saves most of the work.
func (b board) hasSafeMove(threats []jade.Move) bool {
	role := b.Turn()
	return slices.ContainsFunc(b.Legal(), func(reply jade.Move) bool {
		next := b.with(reply)
		if winner, over := next.Winner(); over {
			return winner == role
		}
		stillWins := func(threat jade.Move) bool { return threat.Cell != reply.Cell }
		return !slices.ContainsFunc(threats, stillWins) && len(bot.WinningMoves(next.Game, 1)) == 0
	})
}
