package baseline

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"jadewar/jade"
)

func play(t *testing.T, size jade.Size, moves ...string) *jade.Game {
	t.Helper()
	g, err := jade.New(jade.Rules{Size: size, First: jade.Parallel})
	for i := 0; err == nil && i < len(moves); i++ {
		m, _ := jade.ParseMove(moves[i])
		err = g.Play(m)
	}
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestTheBitboardAgreesWithTheRules(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	// The last two fill both words to the end.
	for _, size := range []jade.Size{{Rows: 3, Cols: 3}, {Rows: 4, Cols: 26}, jade.DefaultSize(), {Rows: 8, Cols: 15}, {Rows: 16, Cols: 7}} {
		if !Fits(size) {
			t.Fatalf("%v does not fit", size)
		}
		for range 30 {
			g := play(t, size)
			for c := range size.Cells() {
				_ = g.Play(jade.Move{Cell: c, Stone: jade.X + jade.Stone(rng.IntN(2))}) // A finished game refuses it.
			}
			b := newBoard(g)
			if winner, _ := g.Winner(); b.winner() != winner {
				t.Fatalf("%v: %v wins %v", size, winner, g.Moves())
			}
		}
	}
}

// Parallel threatens to win with an o on D3, and only an x there stops it.
func TestBothSearchesStopAThreat(t *testing.T) {
	g := play(t, jade.Size{Rows: 5, Cols: 5}, "B1x", "B2x", "B3x", "B4x", "B5x", "D1o", "D2o", "D4o", "D5o")
	for _, rave := range []bool{false, true} {
		p, start := Player{RAVE: rave, Rand: rand.New(rand.NewPCG(1, 2))}, newBoard(g)
		root := p.expand(start.empty)
		for range 5000 {
			b := start
			p.simulate(root, &b, g.Turn())
		}
		best := slices.MaxFunc(root.branches, func(a, b branch) int { return cmp.Compare(a.own.visits, b.own.visits) })
		if best.cell != start.number(jade.Cell{Row: 2, Col: 3}) || best.stone != jade.X {
			t.Errorf("with RAVE %t the favourite is %v on cell %d", rave, best.stone, best.cell)
		}
	}
}
