package nn

import (
	"bytes"
	"math"
	"math/rand/v2"
	"testing"
)

func randomNet(rng *rand.Rand, limit int) *Net {
	n := New(200, 1)
	draw := func() int16 { return int16(rng.IntN(2*limit) - limit) }
	for r := range n.Rows {
		for i := range Width {
			n.Rows[r][i] = draw()
		}
	}
	for _, d := range []*Dense{&n.Hidden, &n.Out} {
		for i := range DenseWidth {
			d.Bias[i] = int32(draw()) << 8
			for pair := range d.Weights {
				d.Weights[pair][i] = [2]int16{draw(), draw()}
			}
		}
	}
	return n
}

func randomFeatures(rng *rand.Rand, n int) []Feature {
	features := make([]Feature, n)
	for i := range features {
		features[i] = Feature{Row: uint16(rng.IntN(200)), Amount: int16(rng.Uint32())}
	}
	return features
}

func TestPlainGoGivesTheSameAnswers(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	// The greatest weights overflow, which must also happen alike.
	for _, limit := range []int{100, 2000, 1 << 15} {
		n := randomNet(rng, limit)
		for count := range 40 {
			var fast, plain [Width]int16
			features := randomFeatures(rng, count)
			addRows(&fast, &n.Rows[0], &n.Rows[1], n.Rows, features)
			addRowsGo(&plain, &n.Rows[0], &n.Rows[1], n.Rows, features)
			var fastOut, plainOut Output
			n.Hidden.apply(&fastOut, fast[:])
			n.Hidden.applyGo(&plainOut, plain[:])
			if fast != plain || fastOut != plainOut {
				t.Fatalf("weights up to %d, %d features: %v is not %v", limit, count, fastOut, plainOut)
			}
		}
	}
}

func TestSelectLeavesEachSampleUnchanged(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 1))
	n := randomNet(rng, 300)
	var in Input
	in.Reset()
	for part := range 20 {
		in.Features = append(in.Features, randomFeatures(rng, 5)...)
		in.AddSample(in.EndPart(uint16(rng.IntN(part+1)), uint16(rng.IntN(part+1))))
	}
	samples := []int{17, 3, 9}
	few := in.Select(samples)
	all, some := new(Runner).Run(n, &in), new(Runner).Run(n, &few)
	for i, c := range samples {
		if some[i] != all[c] {
			t.Errorf("sample %d changed", c)
		}
	}
}

func TestAStoredNetComesBackNearlyTheSame(t *testing.T) {
	n, back := randomNet(rand.New(rand.NewPCG(3, 1)), 1000), New(200, 1)
	var file bytes.Buffer
	if err := n.Write(&file); err != nil {
		t.Fatal(err)
	}
	if err := New(199, 1).Read(bytes.NewReader(file.Bytes())); err == nil {
		t.Error("a net of another shape was read")
	}
	if err := back.Read(&file); err != nil || back.Out.Bias != n.Out.Bias {
		t.Fatalf("the last layer differs: %v", err)
	}
	for r, row := range n.Rows {
		for i, x := range row {
			if gap := x - back.Rows[r][i]; gap < -4 || gap > 4 {
				t.Fatalf("%d came back as %d", x, back.Rows[r][i])
			}
		}
	}
}

func TestExp(t *testing.T) {
	for x := int32(0); x > -20*One; x -= 37 {
		if want := ExpScale * math.Exp(float64(x)/One); math.Abs(float64(Exp(x))-want) > want/100+1 {
			t.Fatalf("Exp(%d) is %d, not %.0f", x, Exp(x), want)
		}
	}
}

// BenchmarkCase runs a net on one sample of 24 features. The purego build tag gives the figure for plain Go.
func BenchmarkCase(b *testing.B) {
	rng := rand.New(rand.NewPCG(4, 1))
	n, in := randomNet(rng, 300), new(Input)
	in.Reset()
	in.Features = randomFeatures(rng, 24)
	in.AddSample(in.EndPart(0, 0))
	var r Runner
	for b.Loop() {
		r.Run(n, in)
	}
}
