package search

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"jadewar/jade/bot/internal/network"
	"jadewar/jade/bot/internal/playout"
)

// The parameters of the PUCT rule, in 256ths.
const (
	// exploration is the constant that is usually called c_puct. A higher value gives a move's prior more weight
	// against its results.
	exploration = 160
	// fpuReduction sets the first-play urgency, which is the value assumed for a move that has not been tried. That
	// value is the node's mean value, reduced by this fraction of itself.
	fpuReduction = 25
)

// A Node is a position in the search tree. Its values are for the role on turn, as fractions of [network.ValueScale].
type Node struct {
	mu       sync.Mutex
	visits   int64
	valueSum int64
	edges    []Edge
	// untried holds the other moves. Most moves are never tried, so they are stored in a smaller form than an Edge.
	// The one with the highest prior is last.
	untried []untriedMove
}

type untriedMove struct {
	move  playout.Move
	prior uint16
}

// An Edge is a move that the search has tried. Its values are for the role that makes the move.
type Edge struct {
	Move     playout.Move
	Prior    uint16 // the policy's probability for the move
	Visits   int64  // includes simulations that are still running
	Mean     int64  // valueSum divided by Visits, cached for selectEdge
	valueSum int64
	Child    *Node // nil if the move ends the game, or the tree was full
}

// newNode returns a node for the position that the evaluator has just evaluated. The priors of the moves are the
// softmax of their logits.
func newNode(value int64, moves []playout.Move, evaluator *network.Evaluator) *Node {
	n := &Node{visits: 1, valueSum: value, untried: make([]untriedMove, len(moves))}
	maxLogit := int32(math.MinInt32)
	for _, m := range moves {
		maxLogit = max(maxLogit, evaluator.Logit(m))
	}
	var total int64
	for i, m := range moves {
		weight := network.Exp2Neg(maxLogit-evaluator.Logit(m)) / 2 // Halving makes it fit in 16 bits.
		n.untried[i] = untriedMove{move: m, prior: uint16(weight)}
		total += weight
	}
	// Normalise the weights so that every prior is at least 1 and still fits in 16 bits.
	const scaleBits = 16
	scale := (network.ValueScale - 2) << scaleBits / max(total, 1)
	for i, u := range n.untried {
		n.untried[i].prior = uint16(int64(u.prior)*scale>>scaleBits) + 1
	}
	n.moveBestUntriedLast()
	return n
}

// restrictTo removes every move from n that is not among the given moves.
func (n *Node) restrictTo(moves []playout.Move) {
	n.edges = slices.DeleteFunc(n.edges, func(e Edge) bool { return !slices.Contains(moves, e.Move) })
	n.untried = slices.DeleteFunc(n.untried, func(u untriedMove) bool { return !slices.Contains(moves, u.move) })
	n.moveBestUntriedLast()
}

// moveBestUntriedLast puts the untried move with the highest prior at the end of n.untried.
func (n *Node) moveBestUntriedLast() {
	best, bestPrior := 0, uint16(0)
	for i, u := range n.untried {
		if u.prior > bestPrior {
			best, bestPrior = i, u.prior
		}
	}
	if last := len(n.untried) - 1; last > 0 {
		n.untried[best], n.untried[last] = n.untried[last], n.untried[best]
	}
}

// selectEdge returns the index of the edge to follow, and adds that edge if its move was untried. It maximises the
// PUCT score:
//
//	mean + exploration × prior × sqrt(node's visits) / (edge's visits + 1)
//
// With preferUntried it takes an untried move whenever there is one. The node must have a move.
func (n *Node) selectEdge(preferUntried bool) int {
	// Both factors are in 256ths, so the product has 16 fractional bits. IEEE 754 defines the square root exactly, so
	// this use of floating point gives the same result on every machine.
	const fractionBits = 16
	priorWeight := exploration * int64(math.Sqrt(float64(n.visits<<fractionBits)))
	best, bestScore := 0, int64(math.MinInt64)
	for i := range n.edges {
		e := &n.edges[i]
		if score := e.Mean + priorWeight*int64(e.Prior)>>fractionBits/(e.Visits+1); score > bestScore {
			best, bestScore = i, score
		}
	}
	if len(n.untried) == 0 {
		return best
	}

	// All untried moves have the same assumed value, so only the one with the highest prior can have the best score.
	last := len(n.untried) - 1
	next := n.untried[last]
	mean := n.Mean()
	firstPlayUrgency := mean - fpuReduction*mean/256
	if !preferUntried && firstPlayUrgency+priorWeight*int64(next.prior)>>fractionBits <= bestScore {
		return best
	}
	n.edges = append(n.edges, Edge{Move: next.move, Prior: next.prior})
	n.untried = n.untried[:last]
	n.moveBestUntriedLast()
	return len(n.edges) - 1
}

// backUp adds the value of a simulation to n and to the edge that it followed. It attaches child to that edge, unless
// the edge has a child already.
func (n *Node) backUp(edge int, value int64, child *Node) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.visits++
	n.valueSum += value
	e := &n.edges[edge]
	e.valueSum += value
	e.Mean = e.valueSum / e.Visits
	if e.Child == nil {
		e.Child = child
	}
}

// Mean returns the mean value of the simulations that have reached n.
func (n *Node) Mean() int64 { return n.valueSum / n.visits }

// Visits returns the number of simulations that have reached n.
func (n *Node) Visits() int64 { return n.visits }

// RankedEdges returns a copy of n's edges, with the most visited first. Ties are broken by value.
func (n *Node) RankedEdges() []Edge {
	edges := slices.Clone(n.edges)
	slices.SortStableFunc(edges, func(a, b Edge) int {
		return cmp.Or(cmp.Compare(b.Visits, a.Visits), cmp.Compare(b.valueSum, a.valueSum))
	})
	return edges
}

// Untried yields each move that has not been tried, with its prior.
func (n *Node) Untried(yield func(playout.Move, int64) bool) {
	for _, u := range n.untried {
		if !yield(u.move, int64(u.prior)) {
			return
		}
	}
}

// Child returns the node that follows m, or nil if there is none.
func (n *Node) Child(m playout.Move) *Node {
	for _, e := range n.edges {
		if e.Move == m {
			return e.Child
		}
	}
	return nil
}

// Bytes estimates the memory that n and its descendants use.
func (n *Node) Bytes() int64 {
	bytes := nodeBytes(len(n.edges) + len(n.untried))
	for _, e := range n.edges {
		if e.Child != nil {
			bytes += e.Child.Bytes()
		}
	}
	return bytes
}

// nodeBytes estimates the memory of one node with the given number of moves.
func nodeBytes(moves int) int64 {
	const overhead = 160 // the Node, and the Edge that leads to it
	// An untriedMove takes 4 bytes. Another half byte allows for the allocator's rounding.
	return overhead + 9*int64(moves)/2
}
