package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"strings"
	"time"

	"jadewar/fourstate"
	"jadewar/internal/arena"
	"jadewar/jade"
)

const usage = `usage: match GAME [flags] PLAYER PLAYER
       match GAME [flags] -self PLAYER

GAME is jade or war, and "match GAME -help" lists its flags.
PLAYER is LEVEL[@COMMIT][:LIMIT], such as hard, hard@HEAD, hard:200ms or hard@f11e9d6:64sims.
LEVEL is 1 to 8, easy, normal or hard. The player may also be random in Jade, or rules in the war.`

// jadeOpeningMoves is the number of random moves that start each game of a paired Jade match.
const jadeOpeningMoves = 2

// options holds the values of the flags.
type options struct {
	match  arena.Match // without its game and players
	limits arena.Limits
	sizes  string
	war    arena.War
}

func (o *options) flagSet(gameName string) *flag.FlagSet {
	flags := flag.NewFlagSet("match", flag.ContinueOnError)
	flags.IntVar(&o.match.Games, "games", 200, "the number of games")
	flags.IntVar(&o.match.Parallel, "parallel", 1, "the number of games to play at once")
	flags.Uint64Var(&o.match.Seed, "seed", 1, "the seed of the openings, the layouts and the players")
	flags.StringVar(&o.match.LogPath, "log", "", "save the results in this `file`, and resume from it")
	flags.BoolVar(&o.match.Unpaired, "self", false, "let one player take both sides, and score the side that starts")
	flags.DurationVar(&o.limits.Time, "time", 20*time.Millisecond, "the time for a move, for a player with no limit")
	flags.IntVar(&o.limits.Sims, "sims", 0, "the simulations for a move, instead of -time")
	if gameName == "jade" {
		flags.StringVar(&o.sizes, "size", jade.DefaultSize().String(), "board `sizes`, separated by commas")
		return flags
	}
	flags.BoolVar(&o.war.Modern, "modern", false, "play by the modern rules")
	flags.BoolVar(&o.war.Two, "two", false, "play with two armies instead of four")
	flags.Func("house", "house `rules`, separated by commas", func(text string) (err error) {
		o.war.House, err = fourstate.ParseHouse(text)
		return err
	})
	return flags
}

// parseArgs returns the matches that a command line asks for: one war match, or a Jade match for each size. For -help
// it writes the usage to out, and returns flag.ErrHelp.
func parseArgs(args []string, out io.Writer) ([]arena.Match, error) {
	if len(args) == 0 || args[0] != "jade" && args[0] != "war" {
		return nil, fmt.Errorf("name a game first\n%s", usage)
	}
	var o options
	flags := o.flagSet(args[0])
	flags.SetOutput(io.Discard) // The caller prints the error.
	err := flags.Parse(args[1:])
	if errors.Is(err, flag.ErrHelp) {
		_, _ = fmt.Fprintf(out, "%s\n\n", usage)
		flags.SetOutput(out)
		flags.PrintDefaults()
	}
	if err != nil {
		return nil, err
	}
	if o.limits.Time <= 0 || o.limits.Sims < 0 || o.match.Parallel < 1 {
		return nil, errors.New("-time, -sims and -parallel must be above zero")
	}
	if err := o.match.Check(); err != nil {
		return nil, err
	}
	matches := []arena.Match{o.match}
	matches[0].Game = o.war
	if args[0] == "jade" {
		matches, err = o.jadeMatches()
		if err != nil {
			return nil, err
		}
	}
	players, err := o.parsePlayers(matches[0].Game, flags.Args())
	if err != nil {
		return nil, err
	}
	for i := range matches {
		matches[i].Players = players
	}
	return matches, nil
}

// jadeMatches returns a match for each size. If there are several, each has its own log, named after its size.
func (o *options) jadeMatches() ([]arena.Match, error) {
	var matches []arena.Match
	sizes := strings.Split(o.sizes, ",")
	for _, text := range sizes {
		size, err := jade.ParseSize(text)
		if err != nil {
			return nil, err
		}
		game := arena.Jade{Size: size, OpeningMoves: jadeOpeningMoves}
		if o.match.Unpaired {
			game.OpeningMoves = 0 // Fairness is measured from the empty board.
		}
		match := o.match
		match.Game = game
		if len(sizes) > 1 && match.LogPath != "" {
			match.LogPath += "." + size.String()
		}
		matches = append(matches, match)
	}
	return matches, nil
}

func (o *options) parsePlayers(game arena.Game, names []string) (players [2]arena.Player, err error) {
	if o.match.Unpaired {
		names = append(names, names...) // With -self, the one player takes both sides.
	}
	if len(names) != len(players) {
		return players, fmt.Errorf("after the flags, name two players, or one with -self\n%s", usage)
	}
	for i, name := range names {
		players[i], err = arena.ParsePlayer(game, name, o.limits)
		if err != nil {
			return players, err
		}
	}
	return players, nil
}
