package search

import (
	"cmp"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"jadewar/jade/bot/internal/network"
	"jadewar/jade/bot/internal/playout"
)

// The parameters of the PUCT rule, in 256ths.
const (
	// exploration is the constant that is usually called c_puct. A higher value gives a move's prior more weight
	// against its results.
	exploration = 90
	// fpuReduction sets the first-play urgency, which is the value assumed for a move that has not been tried. That
	// value is the node's mean value, reduced by this fraction of itself.
	fpuReduction = 32
)

// A Proof says whether a position or a move is certain to win or to lose. Negating it gives the opponent's proof.
type Proof int32

// The proofs, from the worst to the best.
const (
	Loss Proof = iota - 1
	Unproved
	Win
)

// A Node is a position in the search graph. Its value and its proof are for the role on turn.
type Node struct {
	// These are written with mu held. They are atomic so that a parent can read them without it.
	visits atomic.Int64 // one more than the visits of its edges
	value  atomic.Int64 // a fraction of network.ValueScale
	proof  atomic.Int32

	// solveAt is the number of visits at which the position is next offered to the solver.
	solveAt atomic.Int64

	key        uint64 // the hash of the position
	evaluation int64  // the network's value

	mu    sync.Mutex
	edges []Edge
	// untried holds the other moves. Most moves are never tried, so they are stored in a smaller form than an Edge.
	// The one with the highest prior is last.
	untried []untriedMove
}

// These nodes stand for every position that is proved without a search of its moves. They never change.
var (
	wonNode  = newProvedNode(Win)
	lostNode = newProvedNode(Loss)
)

func newProvedNode(proof Proof) *Node {
	n := &Node{}
	n.setProof(proof)
	return n
}

type untriedMove struct {
	move  playout.Move
	prior uint16
}

// An Edge is a move that the search has tried. Its value and its proof are for the role that makes the move.
type Edge struct {
	Move    playout.Move
	Prior   uint16 // the policy's probability for the move
	Proof   Proof
	Visits  int64 // the finished simulations that have followed this edge, which can be fewer than the child's
	Mean    int64 // one minus the child's value
	Child   *Node // nil until the first visit has finished, and after the child has been pruned
	running int64 // the simulations that have followed this edge and not yet finished
}

// refresh copies the child's results, which change whenever it is visited from any of its parents.
func (e *Edge) refresh() {
	if e.Child != nil {
		e.Proof = -e.Child.Proof()
		e.Mean = network.ValueScale - e.Child.Mean()
	}
}

// newNode returns a node for the position that the evaluator has just evaluated. The priors of the moves are the
// softmax of their logits.
func newNode(key uint64, value int64, moves []playout.Move, evaluator *network.Evaluator) *Node {
	n := &Node{key: key, evaluation: value, untried: make([]untriedMove, len(moves))}
	n.visits.Store(1)
	n.value.Store(value)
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

// addEdge turns n.untried[i] into an edge, and returns the edge's index.
func (n *Node) addEdge(i int) int {
	n.edges = append(n.edges, Edge{Move: n.untried[i].move, Prior: n.untried[i].prior})
	n.untried = slices.Delete(n.untried, i, i+1)
	n.moveBestUntriedLast()
	return len(n.edges) - 1
}

// edgeFor returns the edge of a move, which it adds if the move was untried. It returns nil if n has no such move.
func (n *Node) edgeFor(m playout.Move) *Edge {
	if i := slices.IndexFunc(n.untried, func(u untriedMove) bool { return u.move == m }); i >= 0 {
		n.addEdge(i)
	}
	if i := slices.IndexFunc(n.edges, func(e Edge) bool { return e.Move == m }); i >= 0 {
		return &n.edges[i]
	}
	return nil
}

// noEdge is the result of selectEdge when every move is proved.
const noEdge = -1

// selectEdge returns the index of the edge to follow, and adds that edge if its move was untried. Among the moves that
// are not proved, it maximises the PUCT score:
//
//	mean + exploration × prior × sqrt(node's visits) / (edge's visits + 1)
//
// With preferUntried it takes an untried move whenever there is one.
func (n *Node) selectEdge(preferUntried bool) int {
	// Both factors are in 256ths, so the product has 16 fractional bits. IEEE 754 defines the square root exactly, so
	// this use of floating point gives the same result on every machine.
	const fractionBits = 16
	priorWeight := exploration * int64(math.Sqrt(float64(n.Visits()<<fractionBits)))
	best, bestScore := noEdge, int64(math.MinInt64)
	for i := range n.edges {
		e := &n.edges[i]
		if e.Proof != Unproved {
			continue
		}
		value, visits := e.Mean, e.Visits+e.running
		if e.running > 0 {
			// A running simulation counts as a virtual loss, which steers other workers to other moves.
			value = value * e.Visits / visits
		}
		if score := value + priorWeight*int64(e.Prior)>>fractionBits/(visits+1); score > bestScore {
			best, bestScore = i, score
		}
	}
	if len(n.untried) == 0 {
		return best
	}

	// All untried moves have the same assumed value, so only the one with the highest prior can have the best score.
	last := len(n.untried) - 1
	mean := n.Mean()
	firstPlayUrgency := mean - fpuReduction*mean/256
	if !preferUntried && firstPlayUrgency+priorWeight*int64(n.untried[last].prior)>>fractionBits <= bestScore {
		return best
	}
	return n.addEdge(last)
}

// update computes n's visits, value and proof from its children. Adding each simulation's result to a running sum, as
// a tree search does, would miss what a child has learnt through its other parents.
func (n *Node) update() {
	visits := int64(1)
	bestProof := Loss
	if len(n.untried) > 0 {
		bestProof = Unproved
	}
	sum, totalWeight := n.evaluation, int64(1)
	for i := range n.edges {
		e := &n.edges[i]
		e.refresh()
		visits += e.Visits
		bestProof = max(bestProof, e.Proof)
		weight := e.Visits
		if e.Proof == Loss {
			weight = 1 // The move will not be played, however promising it once looked.
		}
		sum += weight * e.Mean
		totalWeight += weight
	}
	n.visits.Store(visits)
	switch {
	case n.Proof() != Unproved:
	case bestProof != Unproved:
		n.setProof(bestProof)
	default:
		n.value.Store(sum / totalWeight)
	}
}

func (n *Node) setProof(proof Proof) {
	n.value.Store(int64(proof-Loss) * network.ValueScale / int64(Win-Loss))
	n.proof.Store(int32(proof))
}

// Mean returns the value of n, as a fraction of [network.ValueScale].
func (n *Node) Mean() int64 { return n.value.Load() }

// Visits returns the number of simulations that have reached n.
func (n *Node) Visits() int64 { return n.visits.Load() }

// Proof returns what is certain about n. For the root, a Loss means only that every candidate move loses.
func (n *Node) Proof() Proof { return Proof(n.proof.Load()) }

// RankedEdges returns a copy of n's edges, with the best first. Proved wins come first and proved losses last.
// Otherwise the most visited comes first, so the first of several losses is the one that was hardest to refute.
func (n *Node) RankedEdges() []Edge {
	edges := slices.Clone(n.edges)
	for i := range edges {
		edges[i].refresh()
	}
	slices.SortStableFunc(edges, func(a, b Edge) int {
		return cmp.Or(cmp.Compare(b.Proof, a.Proof), cmp.Compare(b.Visits, a.Visits), cmp.Compare(b.Mean, a.Mean))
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

// bytes estimates the memory of n.
func (n *Node) bytes() int64 {
	const overhead = 220 // the Node, the Edge that leads to it, and its entry in the graph
	// An untriedMove takes 4 bytes. Another half byte allows for the allocator's rounding.
	return overhead + 9*int64(len(n.edges)+len(n.untried))/2
}
