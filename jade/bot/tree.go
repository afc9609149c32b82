package bot

import (
	"math"
	"sync"

	"jadewar/jade"
)

// Products are wrapped in float32() wherever they are added to, which stops the
// compiler fusing the two on some processors and so rounding differently.

const (
	exploration = 0.4
	// backfire is how much a move is marked down for the playouts that the other colour on its cell would win.
	backfire = 0.3
	// fadeEvery is how many visits pass before a node's credit is halved, to keep it from overflowing.
	fadeEvery = 1 << 20
	// noBranch stands for stopping at a node.
	noBranch = -1
)

// A node is a position in the search tree.
type node struct {
	mu       sync.Mutex
	turn     jade.Role
	visits   int
	wins     int      // playouts won by the player on turn
	credit   []uint32 // summed over every playout made from here or below
	branches []branch
	next     branch // the likeliest move not yet tried, if its prior is above zero
	rankAt   int    // the visit at which the priors are next worked out
}

// A branch is a move that has been tried.
type branch struct {
	move   move
	prior  float32
	visits int // counted on the way down, so that other workers turn elsewhere meanwhile
	wins   int
	child  *node
}

// promise says how good a move looks before it is tried.
func (n *node) promise(m move) float32 {
	m ^= move(n.turn) // Parallel wants the colour that Cross does not
	lead := max(float32(n.credit[m])-float32(backfire*float32(n.credit[m^1])), 0) + 0.5
	return float32(lead * lead)
}

// rank shares the priors out among those of the moves that are on empty cells.
func (n *node) rank(moves []move, stones []jade.Stone) {
	var tried [2 * (jade.MaxSide + 2) * (jade.MaxSide + 2)]bool
	for _, b := range n.branches {
		tried[b.move] = true
	}
	var total float32
	n.next = branch{}
	for _, m := range moves {
		if stones[m.cell()] != jade.Empty {
			continue
		}
		promise := n.promise(m)
		total += promise
		if promise > n.next.prior && !tried[m] {
			n.next = branch{move: m, prior: promise}
		}
	}
	if total == 0 {
		return
	}
	n.next.prior /= total
	for i := range n.branches {
		n.branches[i].prior = n.promise(n.branches[i].move) / total
	}
	n.rankAt = n.visits + n.visits/8 + 1
}

// choose returns the index of the branch to follow, or noBranch on a full board.
func (n *node) choose(moves []move, stones []jade.Stone) int {
	if n.visits >= n.rankAt {
		n.rank(moves, stones)
	}
	curiosity := exploration * float32(math.Sqrt(float64(n.visits)))
	best, bestScore := noBranch, float32(-1)
	for i := range n.branches {
		b := &n.branches[i]
		score := float32(b.wins)/float32(b.visits*laneCount) + float32(curiosity*b.prior)/float32(b.visits+1)
		if score > bestScore {
			best, bestScore = i, score
		}
	}
	untried := float32(n.wins)/float32(n.visits*laneCount) + float32(curiosity*n.next.prior)
	if n.next.prior > 0 && untried > bestScore {
		n.branches = append(n.branches, n.next)
		n.rankAt = 0
		return len(n.branches) - 1
	}
	return best
}

// learn adds a playout that was reached through the given branch, or made here if that is noBranch.
func (n *node) learn(through, crossWins int, credit []uint32) {
	wins := crossWins
	if n.turn == jade.Parallel {
		wins = laneCount - crossWins
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	n.visits++
	n.wins += wins
	if through != noBranch {
		n.branches[through].wins += wins
	}
	sums := n.credit[:len(credit)]
	for i, c := range credit {
		sums[i] += c
	}
	if n.visits%fadeEvery == 0 {
		for i := range n.credit {
			n.credit[i] /= 2
		}
	}
}

// favourite returns the move that was followed most, or else the one that won most.
func (n *node) favourite() move {
	best := n.branches[0]
	for _, b := range n.branches {
		if b.visits > best.visits || b.visits == best.visits && b.wins > best.wins {
			best = b
		}
	}
	return best.move
}

// after returns the part of the tree that follows m, if there is one.
func (n *node) after(m move) *node {
	for _, b := range n.branches {
		if b.move == m {
			return b.child
		}
	}
	return nil
}

func (n *node) count() int {
	nodes := 1
	for _, b := range n.branches {
		if b.child != nil {
			nodes += b.child.count()
		}
	}
	return nodes
}
