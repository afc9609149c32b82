// Match plays Jade between two computer players, on one thread each, and prints the first one's score.
//
//	go run ./jade/bot/internal/match [flags] PLAYER PLAYER
//	go run ./jade/bot/internal/match [flags] -lean PLAYER
//
// A player is easy, normal, hard, uct, rave or random, or a level of an earlier commit, as in
// hard@f11e9d6. Each random two-move opening is played twice, with the roles swapped.
// With -lean one player takes both roles from the empty board, and the score is Cross's.
package main

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"strings"
	"time"

	"jadewar/internal/base/tally"
	"jadewar/jade"
	"jadewar/jade/bot"
)

type match struct {
	entrants [2]entrant
	games    int
	seed     uint64
	lean     bool
	limits   bot.Limits
	log      string
}

func main() {
	var m match
	sizes := flag.String("size", jade.DefaultSize().String(), "board sizes, with commas between")
	flag.IntVar(&m.games, "games", 200, "games on each size")
	flag.Uint64Var(&m.seed, "seed", 1, "seed for the openings and the players")
	flag.BoolVar(&m.lean, "lean", false, "measure Cross's share of self-play games")
	flag.DurationVar(&m.limits.Time, "time", 20*time.Millisecond, "time for a move")
	flag.IntVar(&m.limits.Sims, "sims", 0, "simulations for a move of easy, normal or hard, instead of -time")
	flag.StringVar(&m.log, "log", "", "file that keeps the results on one size, so that the same command goes on after a break")
	flag.Parse()
	runtime.GOMAXPROCS(1) // for the garbage collector too
	if err := m.run(flag.Args(), strings.Split(*sizes, ",")); err != nil {
		fmt.Fprintln(os.Stderr, "match:", err)
		os.Exit(1)
	}
}

func (m match) run(names, sizes []string) (err error) {
	if m.lean {
		names = append(names, names...)
	}
	if len(names) != len(m.entrants) || m.games < 1 {
		return errors.New("give two players, or -lean and one, and at least one game")
	}
	for i, name := range names {
		if m.entrants[i], err = enter(name, m.limits); err != nil {
			return err
		}
	}
	for _, word := range sizes {
		size, err := jade.ParseSize(word)
		if err != nil {
			return err
		}
		title := fmt.Sprintf("jade %v %v %+v seed %d lean %t", size, names, m.limits, m.seed, m.lean)
		score, err := tally.Match{Title: title, Games: m.games, Log: m.log}.Run(func(game int) (tally.Result, error) { return m.play(size, game) })
		if err != nil {
			return err
		}
		m.report(size, score)
	}
	return nil
}

func (m match) report(size jade.Size, score tally.Score) {
	fmt.Printf("%v: %v\n", size, score)
	if m.lean {
		return
	}
	byRole := [2]tally.Score{{}, {}}
	for game, result := range score {
		byRole[game%2][game] = result
	}
	fmt.Printf("  as Cross: %v\n  as Parallel: %v\n", byRole[jade.Cross], byRole[jade.Parallel])
}

func (m match) play(size jade.Size, game int) (tally.Result, error) {
	g, err := jade.New(jade.Rules{Size: size})
	if err != nil {
		return tally.Lost, err
	}
	first, opening := jade.Role(game%2), 2
	if m.lean {
		first, opening = jade.Cross, 0
	}
	var seats [2]player
	rng := rand.New(rand.NewPCG(^m.seed, uint64(game)))
	seats[first], seats[first.Other()] = m.entrants[0](rng.Uint64()), m.entrants[1](rng.Uint64())
	opener := randomPlayer(m.seed<<32 | uint64(game/2))
	for {
		if winner, over := g.Winner(); over && winner == first {
			return tally.Won, nil
		} else if over {
			return tally.Lost, nil
		}
		mover := seats[g.Turn()]
		if g.Played() < opening {
			mover = opener
		}
		move, err := mover(g)
		if err == nil {
			err = g.Play(move)
		}
		if err != nil {
			return tally.Lost, err
		}
	}
}
