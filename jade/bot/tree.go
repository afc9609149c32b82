package bot

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"jadewar/jade"
	"jadewar/jade/bot/internal/playout"
)

// certain is a chance of one. Values and priors are fractions of it, so that every machine rounds alike.
const certain = 1 << 16

const (
	exploration = 102 // in 256ths
	// backfire is how much, in 256ths, a move is marked down for the playouts that the other colour on its cell would win.
	backfire = 77
	// shortlist is how many untried moves a node keeps ready.
	shortlist = 3
	// fadeEvery is how many visits pass before a node's credit is halved, to keep it from overflowing.
	fadeEvery = 1 << 20
	// noBranch stands for stopping at a node.
	noBranch = -1
)

// A node is a position in the search tree.
type node struct {
	mu       sync.Mutex
	turn     jade.Role
	visits   int64
	value    int64            // summed over the visits, for the player on turn
	credit   []playout.Credit // summed over every playout made from here or below
	branches []branch         // those that have been tried, and then the likeliest others in order
	tried    int
	rankAt   int64 // the visit at which the priors are next worked out
}

// A branch is a move from a node.
type branch struct {
	move   playout.Move
	prior  int32
	visits int64 // counted on the way down, so that other workers turn elsewhere meanwhile
	value  int64
	child  *node
}

func (b *branch) mean() int64 { return b.value / b.visits }

// promise says how good a move looks before it is tried.
func (n *node) promise(m playout.Move) int64 {
	helps, harms := n.credit[m.Cell()].Split()
	if int(m%2) != int(n.turn) { // Parallel wants the colour that Cross does not
		helps, harms = harms, helps
	}
	lead := max(256*int64(helps)-backfire*int64(harms), 0)/min(n.visits, fadeEvery) + 128
	return lead * lead
}

// rank shares the priors out among the moves, and draws up the shortlist afresh.
func (n *node) rank(moves []playout.Move) {
	var tried [2 * (jade.MaxSide + 2) * (jade.MaxSide + 2)]bool
	n.branches = n.branches[:n.tried]
	for _, b := range n.branches {
		tried[b.move] = true
	}
	var total int64
	var best [shortlist]struct {
		move    playout.Move
		promise int64
	}
	for _, m := range moves {
		promise := n.promise(m)
		if total += promise; promise <= best[shortlist-1].promise || tried[m] {
			continue
		}
		i := shortlist - 1
		for ; i > 0 && best[i-1].promise < promise; i-- {
			best[i] = best[i-1]
		}
		best[i].move, best[i].promise = m, promise
	}
	n.branches = slices.Grow(n.branches, shortlist)
	for _, b := range best[:min(shortlist, len(moves)-n.tried)] {
		n.branches = append(n.branches, branch{move: b.move})
	}
	for i := range n.branches {
		n.branches[i].prior = int32(n.promise(n.branches[i].move) * certain / total)
	}
	n.rankAt = n.visits + n.visits/2 + 2
}

// choose returns the index of the branch to follow, or noBranch on a full board.
func (n *node) choose() int {
	// The root of a whole number is rounded alike everywhere.
	curiosity := exploration * int64(math.Sqrt(float64(n.visits<<16)))
	best, bestScore := noBranch, int64(-1)
	for i := range n.tried {
		b := &n.branches[i]
		if score := b.mean() + curiosity*int64(b.prior)>>16/(b.visits+1); score > bestScore {
			best, bestScore = i, score
		}
	}
	if n.tried < len(n.branches) && n.value/n.visits+curiosity*int64(n.branches[n.tried].prior)>>16 > bestScore {
		if n.tried++; n.tried == len(n.branches) {
			n.rankAt = 0
		}
		return n.tried - 1
	}
	return best
}

// learn adds a leaf that was reached through the given branch, or is n itself if that is noBranch.
func (n *node) learn(through int, crossValue int64, credit []playout.Credit) {
	value := crossValue
	if n.turn == jade.Parallel {
		value = certain - crossValue
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	n.visits++
	n.value += value
	if through != noBranch {
		n.branches[through].value += value
	}
	sums := n.credit[:len(credit)]
	for i, c := range credit {
		sums[i] += c
	}
	if n.visits%fadeEvery == 0 {
		for i, c := range n.credit {
			n.credit[i] = c.Halved()
		}
	}
}

// favourites returns the moves that were tried: first those followed most, and among equals those that won most.
func (n *node) favourites() []branch {
	tried := slices.Clone(n.branches[:n.tried])
	slices.SortStableFunc(tried, func(a, b branch) int {
		return cmp.Or(cmp.Compare(b.visits, a.visits), cmp.Compare(b.value, a.value))
	})
	return tried
}

// after returns the part of the tree that follows m, if there is one.
func (n *node) after(m playout.Move) *node {
	for _, b := range n.branches {
		if b.move == m {
			return b.child
		}
	}
	return nil
}

func (n *node) count() int64 {
	nodes := int64(1)
	for _, b := range n.branches {
		if b.child != nil {
			nodes += b.child.count()
		}
	}
	return nodes
}
