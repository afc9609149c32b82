package main

import (
	"bytes"
	"encoding/gob"
	"errors"
	"os"

	"jadewar/internal/base/disk"
)

// A checkpoint holds everything that is needed to resume training. It is stored with encoding/gob, so the names of its
// fields, and of the fields of the types within it, are part of the file format.
type checkpoint struct {
	Round  int        // the number of completed rounds
	Models roleModels // indexed by the role on turn
	Games  []game     // the replay buffer, oldest first
}

// loadCheckpoint reads a checkpoint. If the file does not exist, it returns a new one with the initial models.
func loadCheckpoint(path string, initial roleModels) (*checkpoint, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, os.ErrNotExist) {
		return &checkpoint{Models: initial}, nil
	}
	if err != nil {
		return nil, err
	}
	var c checkpoint
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&c); err != nil {
		return nil, err
	}
	return &c, nil
}

func (c *checkpoint) save(path string) error {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(c); err != nil {
		return err
	}
	return disk.WriteAtomic(path, data.Bytes(), 0o644)
}
