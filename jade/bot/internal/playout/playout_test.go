package playout

import (
	"math/bits"
	"math/rand/v2"
	"reflect"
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
		joined := p.judge()
		for lane := range Count {
			g := start.Clone()
			for c := range size.Cells() {
				// A taken cell and a finished game refuse the move.
				_ = g.Play(jade.Move{Cell: c, Stone: jade.O - jade.Stone(p.x[p.Number(c)][lane/64]>>(lane%64)&1)})
			}
			if winner, _ := g.Winner(); (winner == jade.Cross) != ((joined[0][lane/64]^joined[1][lane/64])>>(lane%64)&1 == 0) {
				t.Fatalf("%v: %v wins %v", size, winner, g.Moves())
			}
		}
	}
}

func TestFeaturesCountTheFillingsThatACellDecides(t *testing.T) {
	for moves := range 16 {
		size := []jade.Size{{Rows: 4, Cols: 5}, jade.DefaultSize(), {Rows: 8, Cols: 7}}[moves%3]
		p := New(NewPosition(opened(t, size, moves/2)), 2)
		s := p.Study()
		for _, i := range p.Cells {
			was := p.x[i]
			p.x[i] = allLanes()
			withX := p.judge()
			p.x[i] = Lanes{}
			withO := p.judge()
			p.x[i] = was
			for k, got := range s.Features[i][Decides:Stones] {
				colour, pair, n := s.Colour(Move(k/2)), k%2^int(s.Symmetry/Transposed%2)^s.Colour(0), int16(0)
				for w := range was {
					crossWins := [...]uint64{^(withX[0][w] ^ withX[1][w]), ^(withO[0][w] ^ withO[1][w])}
					n += int16(bits.OnesCount64(crossWins[colour] &^ crossWins[1-colour] & (withX[pair][w] ^ withO[pair][w])))
				}
				if want := min(8*n, 2*n+48, n/2+128); got != want {
					t.Fatalf("%v, cell %d, count %d: got %d, want %d", size, i, k, got, want)
				}
			}
		}
	}
}

func TestAStudyKnowsWhenTheGameIsOver(t *testing.T) {
	for _, size := range sizes {
		g, rng := opened(t, size, 0), rand.New(rand.NewPCG(7, 0))
		for p, over := New(NewPosition(g), 1), false; !over; {
			legal := g.Legal()
			m := legal[rng.IntN(len(legal))]
			p.Play(p.Pack(m))
			err := g.Play(m)
			var winner jade.Role
			winner, over = g.Winner()
			if s := p.Study(); err != nil || s.Over != over || over && s.Outcomes[2*winner] != Count {
				t.Fatalf("%v after %v: %v, %v, %v", size, g.Moves(), s.Over, s.Outcomes, err)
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
			if !reflect.DeepEqual(fast.Study(), slow.Study()) || !slices.Equal(fast.x, slow.x) {
				t.Fatalf("%v with %d empty cells: the kernels differ", size, len(fast.empties))
			}
			if len(fast.empties) == 0 {
				break
			}
			m := Move(2*int(fast.empties[rng.IntN(len(fast.empties))]) + rng.IntN(2))
			fast.Play(m)
			slow.Play(m)
		}
	}
}

// BenchmarkPlayouts fills the empty default board at random, with no bridges, and finds the winner.
func BenchmarkPlayouts(b *testing.B) {
	benchmarkKernels(b, 0, func(p *Playout) {
		p.scatter(p.x, p.empties, &p.rng)
		p.judge()
	})
}

// BenchmarkStudy does all that a search asks for, 20 stones into a game.
func BenchmarkStudy(b *testing.B) { benchmarkKernels(b, 20, func(p *Playout) { p.Study() }) }

func benchmarkKernels(b *testing.B, moves int, work func(*Playout)) {
	run := func(k *kernels) func(*testing.B) {
		return func(b *testing.B) {
			p := New(NewPosition(opened(b, jade.DefaultSize(), moves)), 1)
			p.kernels, p.empties = k, p.appendEmpty(nil)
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
