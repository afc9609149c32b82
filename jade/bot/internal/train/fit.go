package main

import (
	"math/rand/v2"

	"jadewar/internal/base/parallel"
	"jadewar/jade"
	"jadewar/jade/bot/internal/playout"
)

const (
	batchesPerRound = 300
	batchSize       = 256
	// numShards is the number of parts of a batch that can be computed in parallel. It is a constant so that the result
	// does not depend on the number of cores.
	numShards = 8
)

// A sampleRef identifies one training sample in the replay buffer.
type sampleRef struct {
	game  *game
	index int               // an index of game.Samples
	start *playout.Position // the game's empty board
}

// A shard computes the gradient of its part of each batch.
type shard struct {
	rng       *rand.Rand
	samplers  map[jade.Size]*playout.Sampler
	backprop  backprop
	gradients [2]matrix // indexed by role
	totalLoss loss      // summed over the whole round
}

// fit runs one round of minibatch gradient descent on the replay buffer, and returns the mean loss.
func (c *checkpoint) fit(rate float64, rng *rand.Rand) (mean loss) {
	samples := listSamples(c.Games)
	shards := make([]shard, numShards)
	for i := range shards {
		shards[i].rng = rand.New(rand.NewPCG(rng.Uint64(), 0))
		shards[i].samplers = map[jade.Size]*playout.Sampler{}
	}
	for range batchesPerRound {
		c.fitBatch(shards, samples, rate)
	}
	const samplesPerRound = batchesPerRound * batchSize
	for i := range shards {
		mean.value += shards[i].totalLoss.value / samplesPerRound
		mean.policy += shards[i].totalLoss.policy / samplesPerRound
	}
	return mean
}

func listSamples(games []game) (samples []sampleRef) {
	starts := map[jade.Rules]*playout.Position{}
	for i := range games {
		g := &games[i]
		if starts[g.Rules] == nil {
			empty, err := jade.New(g.Rules)
			if err != nil {
				panic(err) // The game has already been played under these rules.
			}
			start := playout.NewPosition(empty)
			starts[g.Rules] = &start
		}
		for index := range g.Samples {
			samples = append(samples, sampleRef{game: g, index: index, start: starts[g.Rules]})
		}
	}
	return samples
}

// fitBatch draws a batch of samples at random, and takes one optimiser step for each role's model.
func (c *checkpoint) fitBatch(shards []shard, samples []sampleRef, rate float64) {
	transposed := [2]*matrix{transposeLayers(&c.Models[0].Weights), transposeLayers(&c.Models[1].Weights)}
	parallel.For(len(shards), func(_, i int) {
		s := &shards[i]
		s.gradients = [2]matrix{}
		for range batchSize / numShards {
			s.addSample(&c.Models, transposed, samples[s.rng.IntN(len(samples))])
		}
	})
	parallel.For(len(c.Models), func(_, role int) {
		sum := &shards[0].gradients[role]
		for i := 1; i < len(shards); i++ {
			for r := range sum {
				addScaled(&sum[r], 1, &shards[i].gradients[role][r])
			}
		}
		c.Models[role].step(sum, rate)
	})
}

// addSample adds the gradient and the loss of one sample to the shard's totals. It runs new playouts each time, so the
// network never sees exactly the same inputs twice.
func (s *shard) addSample(models *roleModels, transposed [2]*matrix, ref sampleRef) {
	g := ref.game
	sampler := s.samplers[g.Rules.Size]
	if sampler == nil {
		sampler = playout.NewSampler(*ref.start, s.rng.Uint64())
		s.samplers[g.Rules.Size] = sampler
	}
	sampler.Position = *ref.start
	openingMoves := len(g.Moves) - len(g.Samples)
	for _, m := range g.Moves[:openingMoves+ref.index] {
		sampler.Play(m)
	}
	stats := sampler.Sample()
	role, target := sampler.Turn, &g.Samples[ref.index]
	l := s.backprop.backpropagate(&models[role].Weights, transposed[role], &s.gradients[role], &stats, role, target)
	s.totalLoss.value += l.value
	s.totalLoss.policy += l.policy
}
