package playout

import (
	"math/bits"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"jadewar/jade"
)

var sizes = []jade.Size{
	{Rows: 3, Cols: 3}, jade.DefaultSize(), {Rows: 26, Cols: 4}, {Rows: 5, Cols: 26}, {Rows: 15, Cols: 15},
}

// randomOpening returns a game after a few random moves.
func randomOpening(t testing.TB, size jade.Size, moves int) *jade.Game {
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

func TestPlayoutsAgreeWithTheRules(t *testing.T) {
	for _, size := range sizes {
		start := randomOpening(t, size, size.Rows*size.Cols/4)
		p := NewSampler(NewPosition(start), 1)
		p.fill()
		joined := p.findConnections()
		for lane := range NumLanes {
			g := start.Clone()
			for c := range size.Cells() {
				// A taken cell and a finished game refuse the move.
				_ = g.Play(jade.Move{Cell: c, Stone: jade.O - jade.Stone(p.x[p.Index(c)][lane/64]>>(lane%64)&1)})
			}
			winner, _ := g.Winner()
			if (winner == jade.Cross) != ((joined.down[lane/64]^joined.across[lane/64])>>(lane%64)&1 == 0) {
				t.Fatalf("%v: %v wins %v", size, winner, g.Moves())
			}
		}
	}
}

func TestFeaturesCountThePlayoutsThatACellDecides(t *testing.T) {
	for moves := range 16 {
		size := []jade.Size{{Rows: 4, Cols: 5}, jade.DefaultSize(), {Rows: 8, Cols: 7}}[moves%3]
		p := NewSampler(NewPosition(randomOpening(t, size, moves/2)), 2)
		s := p.Sample()
		for _, i := range p.Cells {
			was := p.x[i]
			p.x[i] = allLanes()
			withX := p.findConnections()
			p.x[i] = Lanes{}
			withO := p.findConnections()
			p.x[i] = was
			for k, got := range s.Features[i][PivotalFeatures:StoneFeatures] {
				colour, pair, n := s.Colour(Move(k/2)), k%2^int(s.Symmetry/Transposed%2)^s.Colour(0), int16(0)
				for w := range was {
					crossWins := [...]uint64{^(withX.down[w] ^ withX.across[w]), ^(withO.down[w] ^ withO.across[w])}
					changes := [...]uint64{withX.down[w] ^ withO.down[w], withX.across[w] ^ withO.across[w]}
					n += int16(bits.OnesCount64(crossWins[colour] &^ crossWins[1-colour] & changes[pair]))
				}
				if want := min(8*n, 2*n+48, n/2+128); got != want {
					t.Fatalf("%v, cell %d, count %d: got %d, want %d", size, i, k, got, want)
				}
			}
		}
	}
}

// threatsByTheRules finds the threats of an unfinished game by playing every move.
func threatsByTheRules(t *testing.T, g *jade.Game, grid *Grid) (winningMoves [2][]Move) {
	t.Helper()
	for _, m := range g.Legal() {
		if err := g.Play(m); err != nil {
			t.Fatal(err)
		}
		if winner, over := g.Winner(); over {
			winningMoves[winner] = append(winningMoves[winner], grid.Pack(m))
		}
		g.Undo()
	}
	return winningMoves
}

func TestThreatsAgreeWithTheRules(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 0))
	for i := range 60 {
		size := []jade.Size{{Rows: 3, Cols: 3}, {Rows: 5, Cols: 7}, {Rows: 8, Cols: 5}, {Rows: 3, Cols: 26}}[i%4]
		g := randomOpening(t, size, 0)
		p := NewPosition(g)
		for legal := g.Legal(); len(legal) > 0; legal = g.Legal() {
			got := p.Threats()
			for role, want := range threatsByTheRules(t, g, p.Grid) {
				hasMove := len(want) == 0 || slices.Contains(want, got.Move[role])
				if got.Over || got.Count[role] != len(want) || !hasMove {
					t.Fatalf("%v after %v: got %+v, want %v for role %d", size, g.Moves(), got, want, role)
				}
			}
			m := legal[rng.IntN(len(legal))]
			if err := g.Play(m); err != nil {
				t.Fatal(err)
			}
			p.Play(p.Pack(m))
		}
		winner, _ := g.Winner()
		if got := p.Threats(); !got.Over || got.Winner != winner {
			t.Fatalf("%v after %v: got %+v, want a win for %v", size, g.Moves(), got, winner)
		}
	}
}

func TestStandingBridgesAreNeverCut(t *testing.T) {
	p := NewSampler(NewPosition(randomOpening(t, jade.DefaultSize(), 0)), 3)
	cell := func(row, col int) jade.Cell { return jade.Cell{Row: row, Col: col} }
	p.Play(p.Pack(jade.Move{Cell: cell(1, 4), Stone: jade.O}))
	p.Play(p.Pack(jade.Move{Cell: cell(2, 5), Stone: jade.O}))
	p.fill()
	for _, gap := range [][2]jade.Cell{{cell(0, 4), cell(0, 5)}, {cell(1, 5), cell(2, 4)}} {
		if p.x[p.Index(gap[0])] != p.x[p.Index(gap[1])].not() {
			t.Errorf("%v have the same colour", gap)
		}
	}
}

func TestKernelsAgree(t *testing.T) {
	if fastestKernels == &plainKernels {
		t.Skip("only the plain kernels run here")
	}
	for _, size := range append(sizes, jade.Size{Rows: jade.MaxSide, Cols: jade.MaxSide}) {
		start := NewPosition(randomOpening(t, size, 0))
		fast, slow, rng := NewSampler(start, 5), NewSampler(start, 5), rand.New(rand.NewPCG(6, 0))
		slow.kernels = &plainKernels
		for {
			if !reflect.DeepEqual(fast.Sample(), slow.Sample()) || !slices.Equal(fast.x, slow.x) {
				t.Fatalf("%v with %d empty cells: the kernels differ", size, len(fast.emptyCells))
			}
			if len(fast.emptyCells) == 0 {
				break
			}
			m := Move(2*int(fast.emptyCells[rng.IntN(len(fast.emptyCells))]) + rng.IntN(2))
			fast.Play(m)
			slow.Play(m)
		}
	}
}

// BenchmarkPlayouts fills the empty default board at random, with no bridges, and finds the winner.
func BenchmarkPlayouts(b *testing.B) {
	benchmarkKernels(b, 0, func(p *Sampler) {
		p.fillRandom(p.x, p.emptyCells, &p.rng)
		p.findConnections()
	})
}

// BenchmarkSample measures the playouts and features of one leaf, 20 stones into a game.
func BenchmarkSample(b *testing.B) { benchmarkKernels(b, 20, func(p *Sampler) { p.Sample() }) }

func benchmarkKernels(b *testing.B, moves int, work func(*Sampler)) {
	run := func(k *kernels) func(*testing.B) {
		return func(b *testing.B) {
			p := NewSampler(NewPosition(randomOpening(b, jade.DefaultSize(), moves)), 1)
			p.kernels, p.emptyCells = k, p.appendEmpty(nil)
			for b.Loop() {
				work(p)
			}
			b.ReportMetric(float64(b.N*NumLanes)/b.Elapsed().Seconds(), "playouts/s")
		}
	}
	b.Run("plain", run(&plainKernels))
	if fastestKernels != &plainKernels {
		b.Run("avx2", run(fastestKernels))
	}
}
