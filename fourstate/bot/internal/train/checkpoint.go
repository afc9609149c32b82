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

// A checkpoint is the state from which a run can be resumed. The optimiser's moments are not saved.
type checkpoint struct {
	belief, humanPolicy, expertPolicy, value *learn.Net

	pastExperts []*nn.Net      // earlier versions of the expert policy, which serve as opponents
	roundsDone  map[string]int // by the name of the stage
}

// storedCheckpoint is a checkpoint in its file. Gob stores the names of the fields, so they must not change.
type storedCheckpoint struct {
	Belief, People, Expert, Judge *learn.Net
	Elders                        []*nn.Net
	Done                          map[string]int
}

func newCheckpoint() checkpoint {
	shapes := model.Untrained()
	rng := rand.New(rand.NewPCG(1, 1))
	randomNet := func(shape *nn.Net) *learn.Net { return learn.New(len(shape.Rows), shape.Groups(), rng) }
	return checkpoint{
		belief:       randomNet(shapes.Belief),
		humanPolicy:  randomNet(shapes.HumanPolicy),
		expertPolicy: randomNet(shapes.ExpertPolicy),
		value:        randomNet(shapes.Value),
		roundsDone:   map[string]int{},
	}
}

// loadCheckpoint reads the checkpoint in dir. If there is none, it creates dir and returns untrained nets.
func loadCheckpoint(dir string) (checkpoint, error) {
	data, err := os.ReadFile(filepath.Join(dir, checkpointFile))
	if errors.Is(err, fs.ErrNotExist) {
		return newCheckpoint(), os.MkdirAll(dir, 0o755)
	}
	if err != nil {
		return checkpoint{}, err
	}
	var stored storedCheckpoint
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&stored); err != nil {
		return checkpoint{}, err
	}
	return checkpoint{
		belief: stored.Belief, humanPolicy: stored.People, expertPolicy: stored.Expert, value: stored.Judge,
		pastExperts: stored.Elders, roundsDone: stored.Done,
	}, nil
}

// save writes the checkpoint to dir, and also the weights in the form that the bot embeds.
func (c *checkpoint) save(dir string) error {
	stored := storedCheckpoint{
		Belief: c.belief, People: c.humanPolicy, Expert: c.expertPolicy, Judge: c.value,
		Elders: c.pastExperts, Done: c.roundsDone,
	}
	var encoded, weights bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(stored); err != nil {
		return err
	}
	if err := disk.WriteAtomic(filepath.Join(dir, checkpointFile), encoded.Bytes(), 0o644); err != nil {
		return err
	}
	if err := c.quantise().Write(&weights); err != nil {
		return err
	}
	return disk.WriteAtomic(filepath.Join(dir, weightsFile), weights.Bytes(), 0o644)
}

// quantise returns the nets in the integer form that can play.
func (c *checkpoint) quantise() *model.Nets {
	var nets model.Nets
	var group sync.WaitGroup
	group.Go(func() { nets.Belief = c.belief.Quantise() })
	group.Go(func() { nets.HumanPolicy = c.humanPolicy.Quantise() })
	group.Go(func() { nets.ExpertPolicy = c.expertPolicy.Quantise() })
	group.Go(func() { nets.Value = c.value.Quantise() })
	group.Wait()
	return &nets
}
