// Train trains the Jade network by self-play, and writes its weights.
//
//	go run ./jade/bot/internal/train -checkpoint FILE
//
// Each round plays games with the current network (selfplay.go), adds them to a replay buffer, and fits the network to
// samples from that buffer (fit.go). A checkpoint is saved after each round. If training is interrupted, the same
// command resumes it.
package main

import (
	"encoding/binary"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
)

// learningRate is the step size of the optimiser in the first half of training.
const learningRate = 1e-3

func main() {
	checkpointPath := flag.String("checkpoint", "jade.checkpoint", "file that keeps the progress")
	weightsPath := flag.String("out", "jade/bot/internal/network/weights.bin", "file for the weights")
	rounds := flag.Int("rounds", 90, "rounds of self-play and learning")
	seed := flag.Uint64("seed", 1, "seed for everything")
	warm := flag.Bool("warm", false, "start from the embedded weights instead of from nothing")
	flag.Parse()
	models, err := train(*checkpointPath, *rounds, *seed, initialModels(*seed, *warm))
	if err == nil {
		err = writeWeights(*weightsPath, models)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "train:", err)
		os.Exit(1)
	}
}

// train runs the rounds that the checkpoint has not completed, and returns the trained model of each role.
func train(checkpointPath string, rounds int, seed uint64, initial roleModels) (*roleModels, error) {
	defer fmt.Fprintln(os.Stderr) // This ends the line of the progress bar.
	c, err := loadCheckpoint(checkpointPath, initial)
	if err != nil {
		return nil, err
	}
	for c.Round < rounds {
		// Each round has its own random numbers, so a resumed run gives the same result as an unbroken one.
		rng := rand.New(rand.NewPCG(seed, uint64(c.Round+1)))
		c.addSelfPlayGames(rng)
		// The learning rate decays linearly to nearly zero over the second half of the rounds.
		decay := min(2*float64(rounds-c.Round)/float64(rounds), 1)
		meanLoss := c.fit(learningRate*decay, rng)
		c.Round++
		printProgress(c.Round, rounds, meanLoss)
		if err := c.save(checkpointPath); err != nil {
			return nil, err
		}
	}
	return &c.Models, nil
}

func printProgress(round, rounds int, meanLoss loss) {
	const barWidth = 30
	bar := strings.Repeat("#", barWidth*round/rounds)
	fmt.Fprintf(os.Stderr, "\r[%-*s] %d of %d, value %.3f bits, moves %.3f bits ",
		barWidth, bar, round, rounds, meanLoss.value, meanLoss.policy)
}

// writeWeights writes the models in the format that package network embeds.
func writeWeights(path string, models *roleModels) error {
	data, err := binary.Append(nil, binary.LittleEndian, quantise(models))
	if err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o644)
}
