// Command match measures one computer player of the four-state war against another.
//
//	go run ./fourstate/bot/internal/match -games 200 -time 20ms -log match.txt hard first
//
// The players are easy, normal and hard; first, or @COMMIT, for the hard level of the first
// release or of a commit; and random, greedy, rules and alphabeta. Each has one
// thread and deploys its own armies, and they take turns to move first.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"strings"
	"sync/atomic"
	"time"

	"jadewar/fourstate"
	"jadewar/fourstate/bot"
	"jadewar/fourstate/bot/internal/arena"
	"jadewar/fourstate/bot/internal/model"
	"jadewar/internal/base/rival"
	"jadewar/internal/base/tally"
)

// A side is one of the two players.
type side struct {
	name    string
	limits  bot.Limits
	earlier *arena.Earlier
}

type match struct {
	rules fourstate.Rules
	sides [2]side
	seed  uint64
	// These leave out the games that the log already had.
	games, moves atomic.Int64
}

func main() {
	var m match
	var t tally.Match
	flag.IntVar(&t.Games, "games", 200, "how many games to play")
	flag.IntVar(&t.Workers, "cores", runtime.GOMAXPROCS(0), "how many to play at once")
	flag.StringVar(&t.Log, "log", "", "keep the results in this `file`, and go on from it")
	flag.BoolVar(&m.rules.Modern, "modern", false, "play by the modern rules")
	flag.BoolVar(&m.rules.Two, "two", false, "play one against one")
	flag.Func("house", "house `rules`", func(s string) (err error) { m.rules.House, err = fourstate.ParseHouse(s); return err })
	flag.IntVar(&m.sides[0].limits.Sims, "sims", 0, "playouts a move")
	flag.DurationVar(&m.sides[0].limits.Time, "time", 0, "time a move, without -sims")
	flag.IntVar(&m.sides[1].limits.Sims, "sims2", 0, "the second player's playouts, if they differ")
	flag.DurationVar(&m.sides[1].limits.Time, "time2", 0, "the second player's time, if it differs")
	flag.Uint64Var(&m.seed, "seed", 1, "the seed of the layouts and the players")
	flag.Parse()
	if err := m.run(flag.Args(), t); err != nil {
		fmt.Fprintln(os.Stderr, "match:", err)
		os.Exit(1)
	}
}

func (m *match) run(names []string, t tally.Match) error {
	if len(names) != 2 || t.Games < 1 {
		return errors.New("name two players, for one game or more")
	}
	t.Title = fmt.Sprintf("%+v, seed %d", m.rules, m.seed)
	for i, name := range names {
		s := &m.sides[i]
		s.name, s.limits = name, cmp.Or(s.limits, m.sides[0].limits)
		t.Title += fmt.Sprintf(", %s %+v", name, s.limits)
		if name == "first" {
			name = "@" + rival.FirstRelease
		}
		if commit, found := strings.CutPrefix(name, "@"); found {
			program, err := arena.BuildEarlier(commit)
			if err != nil {
				return err
			}
			s.earlier = &arena.Earlier{Program: program}
			defer func() { _ = s.earlier.Close() }()
		}
	}
	start := time.Now()
	score, err := t.Run(m.play)
	if err != nil {
		return err
	}
	length := float64(m.moves.Load()) / float64(max(m.games.Load(), 1))
	fmt.Printf("%s against %s: %v; %.0f moves a game, %s\n", names[0], names[1], score, length, time.Since(start).Round(time.Second))
	return nil
}

func (m *match) play(number int) (tally.Result, error) {
	rng := rand.New(rand.NewPCG(m.seed, uint64(number)))
	var layouts [4]fourstate.Layout
	var movers [2]arena.Mover
	seats := m.rules.Seats()
	for i, seat := range seats {
		s := &m.sides[(i+number)%2]
		var errLayout, errMover error
		layouts[seat], errLayout = s.deploy(m.rules, rng)
		movers[i%2], errMover = s.mover(rng)
		if err := cmp.Or(errLayout, errMover); err != nil {
			return tally.Lost, err
		}
	}
	game, err := arena.NewGame(m.rules, layouts)
	if err != nil {
		return tally.Lost, err
	}
	err = game.Finish(movers[0], movers[1])
	m.games.Add(1)
	m.moves.Add(int64(game.Moves))
	switch {
	case game.Won(seats[number%2]):
		return tally.Won, err
	case game.Won(seats[1-number%2]):
		return tally.Lost, err
	}
	return tally.Drawn, err
}

var levels = map[string]bot.Level{"easy": bot.Easy, "normal": bot.Normal, "hard": bot.Hard}

func (s *side) deploy(rules fourstate.Rules, rng *rand.Rand) (fourstate.Layout, error) {
	if s.earlier != nil {
		return s.earlier.Deploy(rules, rng.Uint64())
	}
	if level, found := levels[s.name]; found {
		return bot.New(level, rng.Uint64()).Deploy(rules), nil
	}
	return rules.Fill(fourstate.Layout{}, rng), nil
}

func (s *side) mover(rng *rand.Rand) (arena.Mover, error) {
	if s.earlier != nil {
		return s.earlier.Mover(rng.Uint64(), s.limits), nil
	}
	if level, found := levels[s.name]; found {
		return arena.Bot(level, rng.Uint64(), s.limits), nil
	}
	baselines := map[string]func(*rand.Rand) arena.Mover{
		"random": arena.Random, "greedy": arena.Greedy, "rules": arena.RuleBased,
		"alphabeta": func(rng *rand.Rand) arena.Mover { return arena.AlphaBeta(model.Trained(), 4, 2, rng) },
	}
	if baseline, found := baselines[s.name]; found {
		return baseline(rng), nil
	}
	return nil, fmt.Errorf("there is no player called %q", s.name)
}
