package main

import (
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"testing"

	"jadewar/jade"
	"jadewar/jade/bot/internal/network"
)

func TestACheckpointKeepsEverything(t *testing.T) {
	path := filepath.Join(t.TempDir(), "checkpoint")
	want, err := loadCheckpoint(path, initialModels(1, false))
	if err != nil {
		t.Fatal(err)
	}
	rules := jade.Rules{Size: jade.Size{Rows: 4, Cols: 5}}
	g := selfPlay(network.New(quantise(&want.Models)), rules, rand.New(rand.NewPCG(1, 0)))
	want.Round, want.Games = 1, []game{g}
	want.Models[0].step(&want.Models[1].Weights, learningRate)
	if err := want.save(path); err != nil {
		t.Fatal(err)
	}
	if got, err := loadCheckpoint(path, initialModels(2, false)); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("the checkpoint changed: %v", err)
	}
}

func TestAWarmStartPlaysAsTheProgramDoes(t *testing.T) {
	if models := initialModels(1, true); *quantise(&models) != *network.Trained().Weights() {
		t.Error("the weights changed")
	}
}
