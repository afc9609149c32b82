package search

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"jadewar/jade/bot/internal/network"
	"jadewar/jade/bot/internal/playout"
)

// A Node is a position in the search tree. Its values are fractions of [network.Certain], for the role on turn.
type Node struct {
	mu       sync.Mutex
	visits   int64
	value    int64 // summed over the visits
	branches []Branch
	untried  []option // the likeliest is last
}

type option struct {
	move  playout.Move
	prior uint16
}

// A Branch is a move that has been tried.
type Branch struct {
	Move   playout.Move
	Prior  uint16
	Visits int64 // counted on the way down, so that other workers turn elsewhere meanwhile
	Mean   int64
	value  int64
	Child  *Node // nil if the tree was full
}

// setOptions shares the priors out among the moves, by the ratings of the last position judged.
func (n *Node) setOptions(moves []playout.Move, judge *network.Judge) {
	best := int32(math.MinInt32)
	for _, m := range moves {
		best = max(best, judge.Rating(m))
	}
	var total int64
	n.untried = make([]option, len(moves))
	for i, m := range moves {
		weight := network.Halved(best-judge.Rating(m)) / 2
		n.untried[i], total = option{m, uint16(weight)}, total+weight
	}
	scale := (network.Certain - 2) << 16 / max(total, 1)
	for i, o := range n.untried {
		n.untried[i].prior = uint16(int64(o.prior)*scale>>16) + 1
	}
	n.findLikeliest()
}

func (n *Node) findLikeliest() {
	best, prior := 0, uint16(0)
	for i, o := range n.untried {
		if o.prior > prior {
			best, prior = i, o.prior
		}
	}
	if last := len(n.untried) - 1; last > 0 {
		n.untried[best], n.untried[last] = n.untried[last], n.untried[best]
	}
}

// choose returns the index of the branch to follow. The node must have a move.
func (n *Node) choose(style Style, thorough bool) int {
	// The root of a whole number is rounded alike everywhere.
	curiosity := style.Exploration * int64(math.Sqrt(float64(n.visits<<16)))
	best, bestScore := 0, int64(math.MinInt64)
	for i := range n.branches {
		b := &n.branches[i]
		if score := b.Mean + curiosity*int64(b.Prior)>>16/(b.Visits+1); score > bestScore {
			best, bestScore = i, score
		}
	}
	if last := len(n.untried) - 1; last >= 0 {
		next, mean := n.untried[last], n.Mean()
		if thorough || mean-style.Caution*mean>>8+curiosity*int64(next.prior)>>16 > bestScore {
			n.branches, n.untried = append(n.branches, Branch{Move: next.move, Prior: next.prior}), n.untried[:last]
			n.findLikeliest()
			return len(n.branches) - 1
		}
	}
	return best
}

// learn adds a value that came through a branch, and gives that a child if it has none.
func (n *Node) learn(through int, value int64, child *Node) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.visits++
	n.value += value
	b := &n.branches[through]
	b.value += value
	b.Mean, b.Child = b.value/b.Visits, cmp.Or(b.Child, child)
}

// Mean returns the average of every value found from n.
func (n *Node) Mean() int64 { return n.value / n.visits }

// Visits returns how many values have been found from n.
func (n *Node) Visits() int64 { return n.visits }

// Favourites returns the moves that were tried: first those followed most, and among equals those that did best.
func (n *Node) Favourites() []Branch {
	tried := slices.Clone(n.branches)
	slices.SortStableFunc(tried, func(a, b Branch) int { return cmp.Or(cmp.Compare(b.Visits, a.Visits), cmp.Compare(b.value, a.value)) })
	return tried
}

// Untried yields the moves that have not been tried, with their priors.
func (n *Node) Untried(yield func(playout.Move, int64) bool) {
	for _, o := range n.untried {
		if !yield(o.move, int64(o.prior)) {
			return
		}
	}
}

// After returns the part of the tree that follows m, if there is one.
func (n *Node) After(m playout.Move) *Node {
	for _, b := range n.branches {
		if b.Move == m {
			return b.Child
		}
	}
	return nil
}

// Bytes returns about how much memory n and all below it take.
func (n *Node) Bytes() int64 {
	bytes := nodeBytes(len(n.branches) + len(n.untried))
	for _, b := range n.branches {
		if b.Child != nil {
			bytes += b.Child.Bytes()
		}
	}
	return bytes
}

// nodeBytes counts a node, the branch that leads to it, and the allocator's rounding.
func nodeBytes(moves int) int64 { return 160 + 9*int64(moves)/2 }
