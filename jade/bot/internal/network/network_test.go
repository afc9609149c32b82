package network

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"jadewar/jade"
	"jadewar/jade/bot/internal/playout"
)

func emptyBoard(t testing.TB, size jade.Size) *playout.Sampler {
	t.Helper()
	g, err := jade.New(jade.Rules{Size: size})
	if err != nil {
		t.Fatal(err)
	}
	return playout.NewSampler(playout.NewPosition(g), 1)
}

func TestKernelsAgree(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 0))
	for _, size := range []jade.Size{{Rows: 3, Cols: 3}, jade.DefaultSize(), {Rows: 26, Cols: 6}} {
		p := emptyBoard(t, size)
		fast, slow := NewEvaluator(Trained(), p.Grid), NewEvaluator(Trained(), p.Grid)
		slow.kernels = &plainKernels
		for !p.Threats().Over {
			s := p.Sample()
			got, want := fast.Evaluate(&s, p.Turn), slow.Evaluate(&s, p.Turn)
			same := slices.Equal(fast.outputs[0], slow.outputs[0]) && slices.Equal(fast.outputs[1], slow.outputs[1])
			if got != want || !same {
				t.Fatalf("%v with %d empty cells: the kernels differ", size, len(s.Empty))
			}
			p.Play(playout.Move(2*int(s.Empty[rng.IntN(len(s.Empty))]) + rng.IntN(2)))
		}
	}
}

// An overflow would make the two kernels give different results.
func TestNoSumCanOverflow(t *testing.T) {
	for role, weights := range &Trained().weights {
		for l := range NumLayers {
			for out := range Channels {
				var up, down int64
				for _, row := range weights[l*LayerRows:][:WindowSize] {
					up, down = up+int64(max(row[out], 0)), down-int64(min(row[out], 0))
				}
				if max(up, down)*maxActivation+min(up, down)*maxActivation/LeakDivisor > math.MaxInt32 {
					t.Errorf("role %d, layer %d, output %d: the weights add up to %d and -%d", role, l, out, up, down)
				}
			}
		}
	}
}

func TestExp2Neg(t *testing.T) {
	for n := range int32(8 * ActivationScale) {
		got, want := float64(Exp2Neg(n)), ValueScale*math.Exp2(-float64(n)/ActivationScale)
		if math.Abs(got/want-1) > 0.01 {
			t.Fatalf("%d: got %v, want %v", n, got, want)
		}
	}
}

func BenchmarkEvaluate(b *testing.B) {
	p := emptyBoard(b, jade.DefaultSize())
	s, evaluator := p.Sample(), NewEvaluator(Trained(), p.Grid)
	evaluate := func(b *testing.B) {
		for b.Loop() {
			evaluator.Evaluate(&s, jade.Cross)
		}
	}
	b.Run("fastest", evaluate)
	evaluator.kernels = &plainKernels
	b.Run("plain", evaluate)
}
