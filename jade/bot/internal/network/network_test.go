package network

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"jadewar/jade"
	"jadewar/jade/bot/internal/playout"
)

func emptyBoard(t testing.TB, size jade.Size) *playout.Playout {
	t.Helper()
	g, err := jade.New(jade.Rules{Size: size})
	if err != nil {
		t.Fatal(err)
	}
	return playout.New(playout.NewPosition(g), 1)
}

// usePlain changes to the plain kernel, until the function that it returns is called.
func usePlain() (undo func()) {
	fastest := convolve
	convolve = convolvePlain
	return func() { convolve = fastest }
}

func TestKernelsAgree(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 0))
	for _, size := range []jade.Size{{Rows: 3, Cols: 3}, jade.DefaultSize(), {Rows: 26, Cols: 6}} {
		p := emptyBoard(t, size)
		fast, slow := NewJudge(Trained(), p.Grid), NewJudge(Trained(), p.Grid)
		for s := p.Study(); !s.Over; s = p.Study() {
			got, undo := fast.Value(&s, p.Turn), usePlain()
			want := slow.Value(&s, p.Turn)
			if undo(); got != want || !slices.Equal(fast.planes[0], slow.planes[0]) || !slices.Equal(fast.planes[1], slow.planes[1]) {
				t.Fatalf("%v with %d empty cells: the kernels differ", size, len(s.Empty))
			}
			p.Play(playout.Move(2*int(s.Empty[rng.IntN(len(s.Empty))]) + rng.IntN(2)))
		}
	}
}

// The kernels would overflow differently.
func TestNoSumCanOverflow(t *testing.T) {
	for role, weights := range &Trained().weights {
		for l := range Layers {
			for out := range Width {
				var up, down int64
				for _, row := range weights[l*LayerRows:][:Window] {
					up, down = up+int64(max(row[out], 0)), down-int64(min(row[out], 0))
				}
				if max(up, down)*ceiling+min(up, down)*ceiling/Leak > math.MaxInt32 {
					t.Errorf("role %d, layer %d, output %d: the weights add up to %d and -%d", role, l, out, up, down)
				}
			}
		}
	}
}

func TestHalved(t *testing.T) {
	for n := range int32(8 * One) {
		if got, want := float64(Halved(n)), Certain*math.Exp2(-float64(n)/One); math.Abs(got/want-1) > 0.01 {
			t.Fatalf("%d: got %v, want %v", n, got, want)
		}
	}
}

func BenchmarkJudge(b *testing.B) {
	p := emptyBoard(b, jade.DefaultSize())
	s, j := p.Study(), NewJudge(Trained(), p.Grid)
	judge := func(b *testing.B) {
		for b.Loop() {
			j.Value(&s, jade.Cross)
		}
	}
	b.Run("fastest", judge)
	defer usePlain()()
	b.Run("plain", judge)
}
