// Measure checks the analysis on games of hard against itself, on one thread.
//
//	go run ./jade/bot/internal/measure [flags] chances
//	go run ./jade/bot/internal/measure [flags] endings
//
// Chances prints how often positions with each chance are won. Endings prints
// how many positions with 22 empty cells are proved in a second, and how quickly.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"time"

	"jadewar/internal/base/wilson"
	"jadewar/jade"
	"jadewar/jade/bot"
)

const endingCells = 22

type trial struct {
	size   jade.Size
	games  int
	limits bot.Limits
	rng    *rand.Rand
}

func main() {
	var t trial
	size := flag.String("size", jade.DefaultSize().String(), "board size")
	seed := flag.Uint64("seed", 1, "seed for the openings and the players")
	flag.IntVar(&t.games, "games", 200, "games to play")
	flag.DurationVar(&t.limits.Time, "time", 10*time.Millisecond, "time for a move")
	flag.Parse()
	runtime.GOMAXPROCS(1)
	t.rng = rand.New(rand.NewPCG(*seed, 0))
	if err := t.run(flag.Arg(0), *size); err != nil {
		fmt.Fprintln(os.Stderr, "measure:", err)
		os.Exit(1)
	}
}

func (t trial) run(what, size string) (err error) {
	if t.size, err = jade.ParseSize(size); err != nil {
		return err
	}
	switch what {
	case "chances":
		return t.chances()
	case "endings":
		return t.endings()
	}
	return errors.New("give chances or endings")
}

// play makes up to six random moves, and then the best, until the game is over or see says to stop.
func (t trial) play(see func(*jade.Game, bot.Analysis) (stop bool)) (*jade.Game, error) {
	g, err := jade.New(jade.Rules{Size: t.size, First: jade.Role(t.rng.IntN(2))})
	for opening := t.rng.IntN(7); err == nil && g.Played() < opening && len(g.Legal()) > 0; {
		legal := g.Legal()
		err = g.Play(legal[t.rng.IntN(len(legal))])
	}
	for player := bot.New(bot.Hard, t.rng.Uint64()); err == nil; {
		var a bot.Analysis
		if a, err = player.Analyse(context.Background(), g, t.limits, nil); err != nil || see(g, a) || len(a.Moves) == 0 {
			break
		}
		err = g.Play(a.Moves[0].Move)
	}
	return g, err
}

// A count is the positions of one game that were given about one chance, and how many of them were won.
type count struct{ seen, won float64 }

// chances counts each unproved position for the role that it favours, by the nearest tenth.
func (t trial) chances() error {
	var counts [11][]count
	for range t.games {
		var favoured [11][2]float64
		var leader jade.Role
		_, err := t.play(func(g *jade.Game, a bot.Analysis) bool {
			if leader = g.Turn(); a.Chance < 0.5 {
				leader = leader.Other()
			}
			if a.Proof == bot.Unproved {
				favoured[int(math.Round(10*max(a.Chance, 1-a.Chance)))][leader]++
			}
			return a.Proof != bot.Unproved
		})
		if err != nil {
			return err
		}
		for tenth, roles := range favoured {
			counts[tenth] = append(counts[tenth], count{roles[0] + roles[1], roles[leader]})
		}
	}
	for tenth := 5; tenth < len(counts); tenth++ {
		fmt.Printf("given %d%%: %s\n", 10*tenth, share(counts[tenth]))
	}
	return nil
}

// share takes its 95% interval from how games differ, because the positions of one game have one result.
func share(games []count) string {
	var all count
	for _, c := range games {
		all = count{all.seen + c.seen, all.won + c.won}
	}
	mean, variance := all.won/all.seen, 0.0
	for _, c := range games {
		off := (c.won - mean*c.seen) / all.seen
		variance += off * off
	}
	return fmt.Sprintf("%.1f%% ± %.1f of %.0f positions are won", 100*mean, 196*math.Sqrt(variance), all.seen)
}

func (t trial) endings() error {
	var times []time.Duration
	proved, reached := 0, func(g *jade.Game, _ bot.Analysis) bool {
		return t.size.Rows*t.size.Cols-g.Played() <= endingCells
	}
	for range t.games {
		g, err := t.play(reached)
		if err != nil {
			return err
		}
		if _, over := g.Winner(); over {
			continue
		}
		start := time.Now()
		a, err := bot.New(bot.Hard, 1).Analyse(context.Background(), g, bot.Limits{Time: time.Second}, nil)
		if err != nil {
			return err
		}
		if times = append(times, time.Since(start).Round(time.Millisecond)); a.Proof != bot.Unproved {
			proved++
		}
	}
	if slices.Sort(times); len(times) == 0 {
		return errors.New("every game ended too soon")
	}
	fmt.Printf("%d of %d proved, %s; median %v, longest %v\n", proved, len(times), wilson.Share(float64(proved), len(times)), times[len(times)/2], times[len(times)-1])
	return nil
}
