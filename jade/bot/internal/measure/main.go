// Measure checks the quality of the analysis, on games that the hard level plays against itself on one thread.
//
//	go run ./jade/bot/internal/measure [flags] chances
//	go run ./jade/bot/internal/measure [flags] endings
//	go run ./jade/bot/internal/measure [flags] openings
//
// The first form checks calibration: it prints how often positions with each predicted chance are really won. The
// second prints how many positions with 22 empty cells are proved within a second, and how quickly. The third
// prints the chance that Cross is given on the empty board, beside the share that it wins, for each measured size.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"time"

	"jadewar/jade"
	"jadewar/jade/bot"
)

const (
	// maxRandomMoves is the length of the longest random opening.
	maxRandomMoves = 6
	// z95 is the number of standard errors on each side of a 95% confidence interval.
	z95 = 1.96
)

// An experiment holds the settings of the self-play games.
type experiment struct {
	size   jade.Size
	games  int
	limits bot.Limits
	rng    *rand.Rand
}

func main() {
	var e experiment
	size := flag.String("size", jade.DefaultSize().String(), "board size")
	seed := flag.Uint64("seed", 1, "seed for the openings and the players")
	flag.IntVar(&e.games, "games", 200, "games to play")
	flag.DurationVar(&e.limits.Time, "time", 10*time.Millisecond, "time for a move")
	flag.IntVar(&e.limits.Sims, "sims", 0, "simulations for a move, instead of -time")
	flag.Parse()
	runtime.GOMAXPROCS(1)
	e.rng = rand.New(rand.NewPCG(*seed, 0))
	if err := e.run(flag.Arg(0), *size); err != nil {
		fmt.Fprintln(os.Stderr, "measure:", err)
		os.Exit(1)
	}
}

func (e experiment) run(command, sizeText string) error {
	size, err := jade.ParseSize(sizeText)
	if err != nil {
		return err
	}
	e.size = size
	switch command {
	case "chances":
		return e.measureCalibration()
	case "endings":
		return e.measureEndings()
	case "openings":
		return e.measureOpenings()
	}
	return errors.New("give chances, endings or openings")
}

// playGame plays a random opening, and then the best moves. It calls visit with the analysis of each position after the
// opening, and returns when the game is over or visit asks to stop.
func (e experiment) playGame(visit func(*jade.Game, bot.Analysis) (stop bool)) (*jade.Game, error) {
	g, err := e.randomOpening()
	if err != nil {
		return nil, err
	}
	player := bot.New(bot.Hard, e.rng.Uint64())
	for {
		analysis, err := player.Analyse(context.Background(), g, e.limits, nil)
		if err != nil {
			return nil, err
		}
		if stop := visit(g, analysis); stop || len(analysis.Moves) == 0 {
			return g, nil
		}
		if err := g.Play(analysis.Moves[0].Move); err != nil {
			return nil, err
		}
	}
}

func (e experiment) randomOpening() (*jade.Game, error) {
	g, err := jade.New(jade.Rules{Size: e.size, First: jade.Role(e.rng.IntN(2))})
	if err != nil {
		return nil, err
	}
	for range e.rng.IntN(maxRandomMoves + 1) {
		legal := g.Legal()
		if len(legal) == 0 {
			break
		}
		if err := g.Play(legal[e.rng.IntN(len(legal))]); err != nil {
			return nil, err
		}
	}
	return g, nil
}
