// Command train trains the nets of the war's bot, from random weights or with -warm from the embedded ones.
//
//	go run ./fourstate/bot/internal/train -games REAL-GAMES -dir RUN
//
// The first two stages train the belief net (belief.go) and the human policy (supervised.go) on real games. The third
// trains the expert policy, the value net and the belief net by self-play (selfplay.go). The command saves a checkpoint
// in RUN, resumes from it when it is run again, and leaves the nets in RUN/weights.bin.
package main

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"time"

	progressbar "github.com/charmbracelet/bubbles/progress"

	"jadewar/fourstate"
	"jadewar/fourstate/bot/internal/corpus"
	"jadewar/fourstate/bot/internal/learn"
	"jadewar/fourstate/bot/internal/model"
)

const (
	saveInterval     = time.Minute
	progressBarWidth = 30
)

// The names of the stages, which are also keys in the checkpoint.
const (
	beliefStage      = "belief"
	humanPolicyStage = "human"
	selfPlayStage    = "self-play"
)

// A run is the state of the training.
type run struct {
	checkpoint
	dir           string
	isWarmStart   bool
	realGames     []corpus.Game
	trainer       learn.Trainer
	nets          *model.Nets // the checkpoint's nets, quantised at the start of the current round
	stats         selfPlayStats
	replay        replayBuffer
	expertLayouts []fourstate.Layout
}

// A stage is a number of rounds of one kind of training.
type stage struct {
	name   string
	rounds int
	// runRound is given the finished fraction of the stage, and returns a summary to display.
	runRound func(progress float64, rng *rand.Rand) (string, error)
}

func main() {
	var r run
	gamesDir := flag.String("games", "", "the `folder` of real games")
	flag.StringVar(&r.dir, "dir", "", "the `folder` for the checkpoint and the weights")
	flag.BoolVar(&r.isWarmStart, "warm", false, "start from the embedded weights")
	selfPlayRounds := flag.Int("rounds", 1200, "rounds of self-play")
	timeLimit := flag.Duration("for", 0, "stop after this long")
	flag.Parse()
	stages := []stage{
		{name: beliefStage, rounds: beliefRounds, runRound: r.trainBelief},
		{name: humanPolicyStage, rounds: humanPolicyRounds, runRound: r.trainHumanPolicy},
		{name: selfPlayStage, rounds: *selfPlayRounds, runRound: r.trainBySelfPlay},
	}
	if err := r.train(*gamesDir, stages, *timeLimit); err != nil {
		fmt.Fprintln(os.Stderr, "train:", err)
		os.Exit(1)
	}
}

func (r *run) train(gamesDir string, stages []stage, timeLimit time.Duration) (err error) {
	if gamesDir == "" || r.dir == "" {
		return errors.New("name the folders with -games and -dir")
	}
	r.realGames, _, err = corpus.Read(gamesDir)
	if err != nil {
		return err
	}
	firstCheckpoint := untrainedCheckpoint
	if r.isWarmStart {
		firstCheckpoint = embeddedCheckpoint
	}
	r.checkpoint, err = loadCheckpoint(r.dir, firstCheckpoint)
	if err != nil {
		return err
	}
	start := time.Now()
	hasTime := func() bool { return timeLimit == 0 || time.Since(start) < timeLimit }
	for number, s := range stages {
		if err := r.runStage(s, uint64(number), hasTime); err != nil {
			return err
		}
	}
	fmt.Println()
	return r.save(r.dir)
}

// runStage runs the remaining rounds of a stage for as long as hasTime returns true, and saves regularly.
func (r *run) runStage(s stage, seed uint64, hasTime func() bool) error {
	bar := progressbar.New(progressbar.WithWidth(progressBarWidth))
	lastSave := time.Now()
	for round := r.RoundsDone[s.name]; round < s.rounds && hasTime(); round++ {
		r.nets = r.quantise(r.ExpertPolicy)
		summary, err := s.runRound(float64(round)/float64(s.rounds), rand.New(rand.NewPCG(seed, uint64(round))))
		if err != nil {
			return err
		}
		done := round + 1
		r.RoundsDone[s.name] = done
		fmt.Printf("\r%-9s %s %d/%d  %s ", s.name, bar.ViewAs(float64(done)/float64(s.rounds)), done, s.rounds, summary)
		if done == s.rounds || time.Since(lastSave) > saveInterval {
			lastSave = time.Now()
			fmt.Println()
			if err := r.save(r.dir); err != nil {
				return err
			}
		}
	}
	return nil
}

// lerp interpolates linearly from start, when t is 0, to end, when t is 1.
func lerp(start, end, t float64) float64 { return start + (end-start)*t }
