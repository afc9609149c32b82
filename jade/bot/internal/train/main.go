// Train teaches Jade's network from nothing by self-play, and writes its weights.
//
//	go run ./jade/bot/internal/train -checkpoint FILE
//
// After a break the same command goes on from the last whole round.
package main

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"

	"jadewar/internal/base/cores"
	"jadewar/internal/base/disk"
	"jadewar/jade"
	"jadewar/jade/bot/internal/network"
)

const (
	gamesInRound = 240
	stepsInRound = 300
	batch        = 256
	shards       = 16 // of a batch, each for one core at a time
	keptGames    = 2000
	learningRate = 1.2e-3
)

// A checkpoint is all that training needs to go on.
type checkpoint struct {
	Round  int
	Models [2]model
	Games  []game
}

func main() {
	path := flag.String("checkpoint", "jade.checkpoint", "file that keeps the progress")
	out := flag.String("out", "jade/bot/internal/network/weights.bin", "file for the weights")
	rounds := flag.Int("rounds", 90, "rounds of self-play and learning")
	seed := flag.Uint64("seed", 1, "seed for everything")
	warm := flag.Bool("warm", false, "start from the embedded weights instead of from nothing")
	flag.Parse()
	if err := train(*path, *out, *rounds, *seed, start(*seed, *warm)); err != nil {
		fmt.Fprintln(os.Stderr, "train:", err)
		os.Exit(1)
	}
}

func train(path, out string, rounds int, seed uint64, start [2]model) error {
	c, err := load(path, start)
	for err == nil && c.Round < rounds {
		rng := rand.New(rand.NewPCG(seed, uint64(c.Round+1)))
		if err := c.play(rng); err != nil {
			return err
		}
		// The rate falls to nearly nothing over the second half.
		mean := c.learn(learningRate*min(2*float64(rounds-c.Round)/float64(rounds), 1), rng)
		c.Round++
		done := 30 * c.Round / rounds
		fmt.Fprintf(os.Stderr, "\r[%-30s] %d of %d, value %.3f bits, moves %.3f bits ", strings.Repeat("#", done), c.Round, rounds, mean.value, mean.moves)
		err = c.save(path)
	}
	if fmt.Fprintln(os.Stderr); err != nil {
		return err
	}
	weights, err := binary.Append(nil, binary.LittleEndian, rounded(&c.Models))
	if err != nil {
		return err
	}
	return os.WriteFile(out, weights, 0o644)
}

// start returns the models that training begins with when there is no checkpoint.
func start(seed uint64, warm bool) [2]model {
	if warm {
		return unrounded(network.Trained().Weights())
	}
	rng := rand.New(rand.NewPCG(seed, 0))
	return [2]model{newModel(jade.Cross, rng), newModel(jade.Parallel, rng)}
}

func load(path string, start [2]model) (*checkpoint, error) {
	var c checkpoint
	kept, err := os.ReadFile(path)
	if errors.Is(err, os.ErrNotExist) {
		return &checkpoint{Models: start}, nil
	}
	if err != nil {
		return nil, err
	}
	return &c, gob.NewDecoder(bytes.NewReader(kept)).Decode(&c)
}

func (c *checkpoint) save(path string) error {
	var kept bytes.Buffer
	if err := gob.NewEncoder(&kept).Encode(c); err != nil {
		return err
	}
	return disk.Replace(path, kept.Bytes(), 0o644)
}

// play adds a round's games, and forgets the oldest. Early games are poor, so at first it keeps only half.
func (c *checkpoint) play(rng *rand.Rand) error {
	n := network.New(rounded(&c.Models))
	games, errs, seed := make([]game, gamesInRound), make([]error, gamesInRound), rng.Uint64()
	cores.Spread(len(games), func(_, i int) { games[i], errs[i] = selfPlay(n, rand.New(rand.NewPCG(seed, uint64(i)))) })
	c.Games = append(c.Games, games...)
	c.Games = c.Games[max(len(c.Games)-min((c.Round/2+2)*gamesInRound, keptGames), 0):]
	return errors.Join(errs...)
}
