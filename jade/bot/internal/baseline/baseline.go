// Package baseline holds the textbook searches that the Jade bot is measured
// against: plain UCT and RAVE, on one core, with one random playout a simulation.
package baseline

import (
	"math"
	"math/rand/v2"
	"time"

	"jadewar/jade"
	"jadewar/jade/bot"
)

const (
	uctExploration = 0.7
	// raveEquivalence is the number of visits at which a move's own results count as much as its RAVE results.
	raveEquivalence = 1000
	// expandAfter is the number of visits that a move gets before it has a node of its own.
	expandAfter = 8
)

// A Player searches afresh for each move, and takes a win in one.
type Player struct {
	RAVE bool // otherwise plain UCT
	Rand *rand.Rand
}

// Fits reports whether the baselines can play on a board of this size.
func Fits(size jade.Size) bool { return size.Rows*(size.Cols+1) <= capacity }

type tally struct{ visits, wins float32 }

func (t *tally) add(win float32) { t.visits, t.wins = t.visits+1, t.wins+win }

type branch struct {
	cell      int
	stone     jade.Stone
	own, rave tally
	child     *node
}

type node struct {
	visits   int
	branches []branch
}

// Move thinks for the given time and returns the move that it visited most.
func (p Player) Move(g *jade.Game, think time.Duration) jade.Move {
	deadline := time.Now().Add(think)
	if wins := bot.WinningMoves(g, 1); len(wins) > 0 {
		return wins[0]
	}
	start, root := newBoard(g), &node{}
	for _, m := range g.Legal() {
		root.branches = append(root.branches, branch{cell: start.number(m.Cell), stone: m.Stone})
	}
	p.shuffle(root)
	for root.visits%16 != 0 || time.Until(deadline) > 0 {
		b := start
		p.simulate(root, &b, g.Turn())
	}
	best := root.branches[0]
	for _, b := range root.branches {
		if b.own.visits > best.own.visits {
			best = b
		}
	}
	return jade.Move{Cell: jade.Cell{Row: best.cell / start.stride, Col: best.cell % start.stride}, Stone: best.stone}
}

func (p Player) shuffle(n *node) {
	p.Rand.Shuffle(len(n.branches), func(i, j int) { n.branches[i], n.branches[j] = n.branches[j], n.branches[i] })
}

func (p Player) expand(empty cells) *node {
	n := &node{branches: make([]branch, 0, 2*capacity)}
	for cell := range empty.each {
		n.branches = append(n.branches, branch{cell: cell, stone: jade.X}, branch{cell: cell, stone: jade.O})
	}
	p.shuffle(n)
	return n
}

// simulate plays on from n until b is full, and returns the winner.
func (p Player) simulate(n *node, b *board, turn jade.Role) jade.Role {
	if n == nil || len(n.branches) == 0 {
		b.x = b.x.or(b.empty.and(cells{p.Rand.Uint64(), p.Rand.Uint64()}))
		return b.winner()
	}
	chosen := p.choose(n)
	b.empty = b.empty.without(only(chosen.cell))
	if chosen.stone == jade.X {
		b.x = b.x.or(only(chosen.cell))
	}
	if chosen.child == nil && chosen.own.visits >= expandAfter {
		chosen.child = p.expand(b.empty)
	}
	winner := p.simulate(chosen.child, b, turn.Other())
	var win float32
	if winner == turn {
		win = 1
	}
	n.visits++
	chosen.own.add(win)
	if p.RAVE {
		n.creditAll(b.x, win)
	}
	return winner
}

// creditAll counts a result for every move whose stone is on the full board.
func (n *node) creditAll(x cells, win float32) {
	halves := [...]uint64{x.low, x.high}
	for i := range n.branches {
		b := &n.branches[i]
		played := float32(int(halves[b.cell>>6&1]>>(b.cell&63)&1) ^ int(b.stone-jade.X))
		b.rave.visits += played
		b.rave.wins += played * win
	}
}

func (p Player) choose(n *node) *branch {
	logVisits := math.Log(float64(n.visits + 1))
	best, bestScore := 0, float32(-1)
	for i := range n.branches {
		b := &n.branches[i]
		var score float32
		switch {
		case p.RAVE:
			// The two means, weighted by own.visits and by a RAVE count that levels off at raveEquivalence.
			weight := raveEquivalence / (b.rave.visits + raveEquivalence)
			score = (b.own.wins + weight*b.rave.wins + 1) / (b.own.visits + weight*b.rave.visits + 2)
		case b.own.visits == 0:
			return b
		default:
			score = b.own.wins/b.own.visits + uctExploration*float32(math.Sqrt(logVisits/float64(b.own.visits)))
		}
		if score > bestScore {
			best, bestScore = i, score
		}
	}
	return &n.branches[best]
}
