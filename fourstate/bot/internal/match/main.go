// Command match measures one computer player of the four-state war against another.
//
//	go run ./fourstate/bot/internal/match -games 200 -sims 100 hard rules
//
// The players are easy, normal, hard, random, greedy and rules. Each set of
// layouts is played twice, with the sides swapped.
package main

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"time"

	"jadewar/fourstate"
	"jadewar/fourstate/bot"
	"jadewar/fourstate/bot/internal/arena"
	"jadewar/internal/base/wilson"
)

type match struct {
	rules  fourstate.Rules
	limits bot.Limits
	seed   uint64

	won, lost, moves int
}

func main() {
	var m match
	games := flag.Int("games", 200, "how many games to play")
	flag.BoolVar(&m.rules.Modern, "modern", false, "play by the modern rules")
	flag.BoolVar(&m.rules.Two, "two", false, "play one against one")
	flag.IntVar(&m.limits.Sims, "sims", 0, "playouts a move")
	flag.DurationVar(&m.limits.Time, "time", 0, "time a move, without -sims")
	flag.Uint64Var(&m.seed, "seed", 1, "the seed of the layouts and the players")
	flag.Parse()
	if err := m.run(flag.Args(), *games); err != nil {
		fmt.Fprintln(os.Stderr, "match:", err)
		os.Exit(1)
	}
}

func (m *match) run(names []string, games int) error {
	if len(names) != 2 || games < 1 {
		return errors.New("name two players, for one game or more")
	}
	start := time.Now()
	for number := range games {
		if err := m.play(names[0], names[1], uint64(number)); err != nil {
			return err
		}
	}
	fmt.Printf("%s against %s: %d won, %d lost, %d undecided; %s of all, %s of those decided; %d moves a game, %s\n",
		names[0], names[1], m.won, m.lost, games-m.won-m.lost, wilson.Share(m.won, games), wilson.Share(m.won, m.won+m.lost),
		m.moves/games, time.Since(start).Round(time.Second))
	return nil
}

func (m *match) play(first, second string, number uint64) error {
	rng := rand.New(rand.NewPCG(m.seed, number/2))
	game, err := arena.NewGame(m.rules, arena.Layouts(m.rules, rng))
	home, errFirst := m.player(first, rng)
	away, errSecond := m.player(second, rng)
	if err := errors.Join(err, errFirst, errSecond); err != nil {
		return err
	}
	seats := m.rules.Seats()
	ours, theirs := seats[number%2], seats[1-number%2]
	if ours != 0 {
		home, away = away, home
	}
	err = game.Finish(home, away)
	m.moves += game.Moves
	if game.Won(ours) {
		m.won++
	} else if game.Won(theirs) {
		m.lost++
	}
	return err
}

func (m *match) player(name string, rng *rand.Rand) (arena.Mover, error) {
	levels := map[string]bot.Level{"easy": bot.Easy, "normal": bot.Normal, "hard": bot.Hard}
	if level, found := levels[name]; found {
		return arena.Bot(level, rng.Uint64(), m.limits), nil
	}
	baselines := map[string]func(*rand.Rand) arena.Mover{
		"random": arena.Random, "greedy": arena.Greedy, "rules": arena.RuleBased,
	}
	if baseline, found := baselines[name]; found {
		return baseline(rng), nil
	}
	return nil, fmt.Errorf("there is no player called %q", name)
}
