package main

import (
	"bytes"
	"encoding/gob"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"

	"jadewar/fourstate/bot/internal/learn"
	"jadewar/fourstate/bot/internal/model"
	"jadewar/fourstate/bot/internal/nn"
	"jadewar/internal/base/disk"
)

// The files in a run's folder.
const (
	checkpointFile = "checkpoint"
	weightsFile    = "weights.bin"
)

// A checkpoint is the state from which a run can be resumed. The optimiser's moments and the replay buffer are not
// saved. The fields are exported for package gob.
type checkpoint struct {
	Belief, HumanPolicy, ExpertPolicy, Value *learn.Net

	// These are moving averages of the last two nets. They have less noise, so they are the ones that the bot embeds.
	AverageExpert, AverageValue *learn.Net

	PastExperts []*nn.Net      // earlier versions of the expert policy, which serve as opponents
	RoundsDone  map[string]int // by the name of the stage
}

// newCheckpoint converts each of the nets with toFloat.
func newCheckpoint(nets *model.Nets, toFloat func(*nn.Net) *learn.Net) checkpoint {
	expert := toFloat(nets.ExpertPolicy)
	value := toFloat(nets.Value)
	return checkpoint{
		Belief:        toFloat(nets.Belief),
		HumanPolicy:   toFloat(nets.HumanPolicy),
		ExpertPolicy:  expert,
		AverageExpert: expert.CloneWeights(),
		Value:         value,
		AverageValue:  value.CloneWeights(),
		RoundsDone:    map[string]int{},
	}
}

// untrainedCheckpoint returns the start of a run from random weights.
func untrainedCheckpoint() checkpoint {
	rng := rand.New(rand.NewPCG(1, 1))
	return newCheckpoint(model.Untrained(), func(shape *nn.Net) *learn.Net {
		return learn.New(len(shape.Rows), shape.Groups(), rng)
	})
}

// embeddedCheckpoint returns the start of a run from the embedded weights. It skips the stages on real games.
func embeddedCheckpoint() checkpoint {
	c := newCheckpoint(model.Trained(), learn.FromQuantised)
	c.RoundsDone[beliefStage] = beliefRounds
	c.RoundsDone[humanPolicyStage] = humanPolicyRounds
	return c
}

// loadCheckpoint reads the checkpoint in dir. If there is none, it creates dir and returns the result of start.
func loadCheckpoint(dir string, start func() checkpoint) (c checkpoint, err error) {
	data, err := os.ReadFile(filepath.Join(dir, checkpointFile))
	if errors.Is(err, fs.ErrNotExist) {
		return start(), os.MkdirAll(dir, 0o755)
	}
	if err != nil {
		return c, err
	}
	err = gob.NewDecoder(bytes.NewReader(data)).Decode(&c)
	return c, err
}

// save writes the checkpoint to dir, and also the weights in the form that the bot embeds.
func (c *checkpoint) save(dir string) error {
	var encoded, weights bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(c); err != nil {
		return err
	}
	if err := disk.WriteAtomic(filepath.Join(dir, checkpointFile), encoded.Bytes(), 0o644); err != nil {
		return err
	}
	if err := c.quantise(c.AverageExpert).Write(&weights); err != nil {
		return err
	}
	return disk.WriteAtomic(filepath.Join(dir, weightsFile), weights.Bytes(), 0o644)
}

// quantise returns the nets in the integer form that can play, with the given expert policy.
func (c *checkpoint) quantise(expert *learn.Net) *model.Nets {
	var nets model.Nets
	var group sync.WaitGroup
	group.Go(func() { nets.Belief = c.Belief.Quantise() })
	group.Go(func() { nets.HumanPolicy = c.HumanPolicy.Quantise() })
	group.Go(func() { nets.ExpertPolicy = expert.Quantise() })
	group.Go(func() { nets.Value = c.AverageValue.Quantise() })
	group.Wait()
	return &nets
}
