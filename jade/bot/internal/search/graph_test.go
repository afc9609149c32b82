package search

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"jadewar/jade"
	"jadewar/jade/bot/internal/network"
	"jadewar/jade/bot/internal/playout"
	"jadewar/jade/bot/internal/solver"
)

const plentyOfBytes = 1 << 26

// randomGame returns an unfinished game with the given number of empty cells.
func randomGame(t *testing.T, size jade.Size, empty int, rng *rand.Rand) *jade.Game {
	t.Helper()
	for {
		g, err := jade.New(jade.Rules{Size: size, First: jade.Role(rng.IntN(2))})
		if err != nil {
			t.Fatal(err)
		}
		for legal := g.Legal(); len(legal) > 0; legal = g.Legal() {
			if g.Played() == size.Rows*size.Cols-empty {
				return g
			}
			g = gameAfter(t, g, legal[rng.IntN(len(legal))])
		}
	}
}

func gameAfter(t *testing.T, g *jade.Game, m jade.Move) *jade.Game {
	t.Helper()
	g = g.Clone()
	if err := g.Play(m); err != nil {
		t.Fatal(err)
	}
	return g
}

func run(t *testing.T, s *Search, goal Goal, sims int) {
	s.Run(t.Context(), goal, sims, time.Now().Add(time.Hour))
}

// An audit follows every edge of a search on a real board.
type audit struct {
	*testing.T
	search         *Search
	solver         *solver.Solver
	stones         map[*Node][]playout.Move // in increasing order
	transpositions int                      // the edges that led to a node that had already been seen
}

func newAudit(t *testing.T, s *Search) *audit {
	return &audit{T: t, search: s, solver: solver.New(1 << 16), stones: map[*Node][]playout.Move{}}
}

// checkProof compares a proof for the role on turn with the solver's.
func (a *audit) checkProof(g *jade.Game, proof Proof) {
	if proof == Unproved {
		return
	}
	winner, over := g.Winner()
	wins := winner == g.Turn()
	if !over {
		result, _ := a.solver.Solve(g, func(int64) bool { return false })
		wins = result.Wins
	}
	if wins != (proof == Win) {
		a.Fatalf("%v after %v: the proof is %d, and the solver disagrees", g.Rules(), g.Moves(), proof)
	}
}

// check verifies the proofs of n and its descendants, and that each node stands for only one position.
func (a *audit) check(g *jade.Game, n *Node) {
	if n == nil || n == wonNode || n == lostNode {
		return
	}
	var stones []playout.Move
	for _, m := range g.Moves() {
		stones = append(stones, a.search.Pack(m))
	}
	slices.Sort(stones)
	if earlier, seen := a.stones[n]; seen {
		a.transpositions++
		if !slices.Equal(earlier, stones) {
			a.Fatalf("one node stands for both %v and %v", earlier, stones)
		}
		return
	}
	a.stones[n] = stones
	if n != a.search.Root && a.search.graph.find(positionKey(a.search.Grid, g)) != n {
		a.Fatalf("the position after %v has a second node", g.Moves())
	}
	a.checkProof(g, n.Proof())
	for _, e := range n.RankedEdges() {
		next := gameAfter(a.T, g, a.search.Unpack(e.Move))
		a.checkProof(next, -e.Proof)
		a.check(next, e.Child)
	}
}

func TestProofsAndTranspositionsAgreeWithTheSolver(t *testing.T) {
	for name, config := range map[string]Config{
		"alone":           {Threads: 1, MaxBytes: plentyOfBytes},
		"with the solver": {Threads: 1, MaxBytes: plentyOfBytes, SolverBytes: plentyOfBytes},
		"three workers":   {Threads: 3, MaxBytes: plentyOfBytes, SolverBytes: plentyOfBytes},
		"pruned":          {Threads: 1, MaxBytes: 20_000},
	} {
		t.Run(name, func(t *testing.T) {
			config.Network = network.Trained()
			rng := rand.New(rand.NewPCG(1, 0))
			const games, maxSims = 24, 1000
			var proved, transpositions int
			for i := range games {
				size := []jade.Size{{Rows: 3, Cols: 4}, {Rows: 4, Cols: 4}, {Rows: 5, Cols: 4}}[i%3]
				g := randomGame(t, size, 5+i/4, rng)
				s := New(g, g.Legal(), config, rng)
				run(t, s, EveryMove, maxSims)
				a := newAudit(t, s)
				a.check(g, s.Root)
				transpositions += a.transpositions
				if s.Root.Proof() != Unproved {
					proved++
				}
			}
			if proved < games*3/4 || transpositions == 0 && config.SolverBytes == 0 {
				t.Errorf("only %d positions were proved, with %d transpositions", proved, transpositions)
			}
		})
	}
}

// The opening rules forbid some moves on these boards, and the winner depends on that.
func TestEmptyBoardsAreProved(t *testing.T) {
	for _, size := range []jade.Size{{Rows: 3, Cols: 3}, {Rows: 3, Cols: 4}} {
		g, err := jade.New(jade.Rules{Size: size, First: jade.Cross})
		if err != nil {
			t.Fatal(err)
		}
		config := Config{Network: network.Trained(), Threads: 1, MaxBytes: plentyOfBytes, SolverBytes: plentyOfBytes}
		s := New(g, g.Legal(), config, rand.New(rand.NewPCG(2, 0)))
		run(t, s, Result, math.MaxInt)
		newAudit(t, s).check(g, s.Root)
	}
}

func TestAReusedGraphStaysRight(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 0))
	config := Config{Network: network.Trained(), Threads: 1, MaxBytes: plentyOfBytes, SolverBytes: plentyOfBytes}
	g := randomGame(t, jade.Size{Rows: 4, Cols: 4}, 13, rng)
	var last *Search
	for len(g.Legal()) > 0 {
		s := New(g, g.Legal(), config, rng)
		if last != nil {
			s.Reuse(last)
		}
		run(t, s, BestMove, 100)
		newAudit(t, s).check(g, s.Root)
		g = gameAfter(t, g, s.Unpack(s.Root.RankedEdges()[0].Move))
		last = s
	}
}

func TestASearchGoesOnWithinItsMemory(t *testing.T) {
	const maxBytes = 50_000
	rng := rand.New(rand.NewPCG(4, 0))
	g := randomGame(t, jade.Size{Rows: 7, Cols: 10}, 66, rng)
	s := New(g, g.Legal(), Config{Network: network.Trained(), Threads: 1, MaxBytes: maxBytes}, rng)
	const sims = 1000
	run(t, s, BestMove, sims)
	best := s.Root.RankedEdges()[0]
	if s.Bytes() > maxBytes || s.Sims() != sims || best.Child.Visits() <= int64(len(s.graph.nodes)) {
		t.Errorf("%d bytes after %d simulations, and the best move is %+v", s.Bytes(), s.Sims(), best)
	}
}
