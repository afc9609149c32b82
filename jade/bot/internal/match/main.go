// Match plays Jade between two computer players and prints the first one's score.
//
//	go run ./jade/bot/internal/match [flags] PLAYER PLAYER
//	go run ./jade/bot/internal/match [flags] -lean PLAYER
//
// A player is easy, normal, hard, uct, rave or random. Each random two-move
// opening is played twice, with the roles swapped. With -lean one player takes
// both roles from the empty board, and the score is Cross's.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"time"

	"jadewar/internal/base/wilson"
	"jadewar/jade"
	"jadewar/jade/bot"
	"jadewar/jade/bot/internal/baseline"
)

type match struct {
	names  [2]string
	games  int
	seed   uint64
	lean   bool
	limits bot.Limits
}

func main() {
	var m match
	sizes := flag.String("size", jade.DefaultSize().String(), "board sizes, with commas between")
	flag.IntVar(&m.games, "games", 200, "games on each size")
	flag.Uint64Var(&m.seed, "seed", 1, "seed for the openings and the players")
	flag.BoolVar(&m.lean, "lean", false, "measure Cross's share of self-play games")
	flag.DurationVar(&m.limits.Time, "time", 10*time.Millisecond, "time for a move")
	flag.IntVar(&m.limits.Sims, "sims", 0, "simulations for a move of easy, normal or hard, instead of -time")
	flag.Parse()
	if err := m.run(flag.Args(), strings.Split(*sizes, ",")); err != nil {
		fmt.Fprintln(os.Stderr, "match:", err)
		os.Exit(1)
	}
}

func (m match) run(names, sizes []string) error {
	if m.lean {
		names = append(names, names...)
	}
	if len(names) != len(m.names) || m.games < 1 {
		return errors.New("give two players, or -lean and one, and at least one game")
	}
	m.names = [2]string(names)
	for _, word := range sizes {
		size, err := jade.ParseSize(word)
		if err != nil {
			return err
		}
		wins := 0
		for game := range m.games {
			won, err := m.play(size, uint64(game))
			if err != nil {
				return err
			}
			if won {
				wins++
			}
		}
		fmt.Printf("%v: %d of %d, %s\n", size, wins, m.games, wilson.Share(wins, m.games))
	}
	return nil
}

// play reports whether the first player wins the game with the given number.
func (m match) play(size jade.Size, game uint64) (bool, error) {
	g, err := jade.New(jade.Rules{Size: size})
	if err != nil {
		return false, err
	}
	first, opening := jade.Role(game%2), 2
	if m.lean {
		first, opening = jade.Cross, 0
	}
	var seats [2]player
	rng := rand.New(rand.NewPCG(^m.seed, game))
	for i, name := range m.names {
		if seats[first^jade.Role(i)], err = newPlayer(name, size, m.limits, rng); err != nil {
			return false, err
		}
	}
	opener := randomPlayer(rand.New(rand.NewPCG(m.seed, game/2)))
	for {
		if winner, over := g.Winner(); over {
			return winner == first, nil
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
			return false, err
		}
	}
}

type player func(*jade.Game) (jade.Move, error)

func newPlayer(name string, size jade.Size, limits bot.Limits, rng *rand.Rand) (player, error) {
	if level, ok := map[string]bot.Level{"easy": bot.Easy, "normal": bot.Normal, "hard": bot.Hard}[name]; ok {
		p := bot.New(level, rng.Uint64())
		return func(g *jade.Game) (jade.Move, error) { return p.Move(context.Background(), g, limits) }, nil
	}
	switch name {
	case "random":
		return randomPlayer(rng), nil
	case "uct", "rave":
		if !baseline.Fits(size) {
			return nil, fmt.Errorf("%v is too big for %s", size, name)
		}
		p := baseline.Player{RAVE: name == "rave", Rand: rng}
		return func(g *jade.Game) (jade.Move, error) { return p.Move(g, limits.Time), nil }, nil
	}
	return nil, fmt.Errorf("%q is not a player: give easy, normal, hard, uct, rave or random", name)
}

func randomPlayer(rng *rand.Rand) player {
	return func(g *jade.Game) (jade.Move, error) {
		legal := g.Legal()
		return legal[rng.IntN(len(legal))], nil
	}
}
