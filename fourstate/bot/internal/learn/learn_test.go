package learn

import (
	"math"
	"math/rand/v2"
	"testing"

	"jadewar/fourstate/bot/internal/nn"
)

// Exclusive or needs both the gradients of every layer and those through a shared part.
func TestANetLearnsExclusiveOrAndKeepsItInIntegers(t *testing.T) {
	var schema nn.Schema
	left, right := schema.Block(2), schema.Block(2)
	rng := rand.New(rand.NewPCG(1, 1))
	net := New(schema.Rows, 1, rng)
	example := func(i int) Example {
		var in nn.Input
		in.Reset()
		in.OneHot(left, i&1)
		shared := in.EndPart(0, 0)
		in.OneHot(right, i>>1)
		in.AddSample(in.EndPart(shared, 0))
		return Example{Input: in, Loss: func(outputs, grads []Output) float64 {
			grads[0][0] = outputs[0][0] - float32(i&1^i>>1)
			return float64(grads[0][0] * grads[0][0])
		}}
	}
	examples := []Example{example(0), example(1), example(2), example(3)}
	var trainer Trainer
	for range 400 {
		trainer.Fit(net, examples, OptimizerConfig{BatchSize: 4, LearningRate: 2e-3}, rng)
	}
	for i := range 4 {
		in := example(i).Input
		got := float64(new(nn.Runner).Run(net.Quantise(), &in)[0][0]) / nn.One
		if math.Abs(got-float64(i&1^i>>1)) > 0.05 {
			t.Errorf("%02b gives %.2f", i, got)
		}
	}
}
