package playout

import (
	"math/rand/v2"
	"slices"
	"testing"

	"jadewar/jade"
)

var sizes = []jade.Size{{Rows: 3, Cols: 3}, jade.DefaultSize(), {Rows: 26, Cols: 4}, {Rows: 5, Cols: 26}, {Rows: 15, Cols: 15}}

// opened returns a game after a few random moves.
func opened(t testing.TB, size jade.Size, moves int) *jade.Game {
	t.Helper()
	g, err := jade.New(jade.Rules{Size: size, First: jade.Parallel})
	for rng := rand.New(rand.NewPCG(4, 0)); err == nil && g.Played() < moves; {
		legal := g.Legal()
		err = g.Play(legal[rng.IntN(len(legal))])
	}
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestFillingsAgreeWithTheRules(t *testing.T) {
	for _, size := range sizes {
		start := opened(t, size, size.Rows*size.Cols/4)
		p := New(NewPosition(start), 1)
		p.fill()
		crossWins, _ := p.judge()
		for lane := range Count {
			g := start.Clone()
			for c := range size.Cells() {
				// A taken cell and a finished game refuse the move.
				_ = g.Play(jade.Move{Cell: c, Stone: jade.O - jade.Stone(p.x[p.Number(c)][lane/64]>>(lane%64)&1)})
			}
			if winner, _ := g.Winner(); (winner == jade.Cross) != (crossWins[lane/64]>>(lane%64)&1 == 1) {
				t.Fatalf("%v: %v wins %v", size, winner, g.Moves())
			}
		}
	}
}

func TestCreditCountsTheFillingsThatACellDecides(t *testing.T) {
	for _, size := range sizes {
		p := New(NewPosition(opened(t, size, 0)), 2)
		_, credits := p.Study()
		for _, i := range p.cells {
			was := p.x[i]
			p.x[i] = allLanes()
			withX, _ := p.judge()
			p.x[i] = Lanes{}
			withO, _ := p.judge()
			p.x[i] = was
			for w := range withX {
				withX[w], withO[w] = withX[w]&^withO[w], withO[w]&^withX[w]
			}
			if x, o := credits[i].Split(); int(x) != withX.count() || int(o) != withO.count() {
				t.Fatalf("%v, cell %d: got %d and %d, want %d and %d", size, i, x, o, withX.count(), withO.count())
			}
		}
	}
}

func TestStandingBridgesAreNeverCut(t *testing.T) {
	p := New(NewPosition(opened(t, jade.DefaultSize(), 0)), 3)
	cell := func(row, col int) jade.Cell { return jade.Cell{Row: row, Col: col} }
	p.Play(p.Pack(jade.Move{Cell: cell(1, 4), Stone: jade.O}))
	p.Play(p.Pack(jade.Move{Cell: cell(2, 5), Stone: jade.O}))
	p.fill()
	for _, gap := range [][2]jade.Cell{{cell(0, 4), cell(0, 5)}, {cell(1, 5), cell(2, 4)}} {
		if p.x[p.Number(gap[0])] != p.x[p.Number(gap[1])].not() {
			t.Errorf("%v have the same colour", gap)
		}
	}
}

func TestKernelsAgree(t *testing.T) {
	if fastest == &plain {
		t.Skip("only the plain kernels run here")
	}
	for _, size := range append(sizes, jade.Size{Rows: jade.MaxSide, Cols: jade.MaxSide}) {
		start := NewPosition(opened(t, size, 0))
		fast, slow, rng := New(start, 5), New(start, 5), rand.New(rand.NewPCG(6, 0))
		slow.kernels = &plain
		for {
			fastWins, fastCredits := fast.Study()
			slowWins, slowCredits := slow.Study()
			if fastWins != slowWins || !slices.Equal(fastCredits, slowCredits) || !slices.Equal(fast.x, slow.x) {
				t.Fatalf("%v with %d empty cells: the kernels differ", size, len(fast.cells))
			}
			if len(fast.cells) == 0 {
				break
			}
			m := Move(2*int(fast.cells[rng.IntN(len(fast.cells))]) + rng.IntN(2))
			fast.Play(m)
			slow.Play(m)
		}
	}
}

// BenchmarkPlayouts fills the empty default board at random, with no bridges, and finds the winner.
func BenchmarkPlayouts(b *testing.B) {
	benchmarkKernels(b, 0, func(p *Playout) {
		p.scatter(p.x, p.cells, &p.rng)
		p.judge()
	})
}

// BenchmarkStudy does all that a search asks for, 20 stones into a game.
func BenchmarkStudy(b *testing.B) { benchmarkKernels(b, 20, func(p *Playout) { p.Study() }) }

func benchmarkKernels(b *testing.B, moves int, work func(*Playout)) {
	run := func(k *kernels) func(*testing.B) {
		return func(b *testing.B) {
			p := New(NewPosition(opened(b, jade.DefaultSize(), moves)), 1)
			p.kernels, p.cells = k, p.AppendEmpty(nil)
			for b.Loop() {
				work(p)
			}
			b.ReportMetric(float64(b.N*Count)/b.Elapsed().Seconds(), "playouts/s")
		}
	}
	b.Run("plain", run(&plain))
	if fastest != &plain {
		b.Run("avx2", run(fastest))
	}
}
