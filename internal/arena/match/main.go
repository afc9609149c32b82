// Command match plays a match between two computer players, and prints the first player's score. Run it inside the
// repository:
//
//	go run ./internal/arena/match jade -games 400 -log match.log hard hard@f11e9d6
//	go run ./internal/arena/match war -games 100 hard:200ms hard
//
// docs/reference/arena.md describes the players, the flags and the report.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"jadewar/internal/arena"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:], os.Stdout)
	if ctx.Err() != nil {
		err = errors.New("interrupted")
	}
	stop()
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "match:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, out io.Writer) error {
	matches, err := parseArgs(args, out)
	if err != nil {
		return err
	}
	buildDir, err := os.MkdirTemp("", "jadewar-arena")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(buildDir) }()
	var players [2]arena.Player
	for i, player := range matches[0].Players { // All the matches have the same players.
		players[i], err = player.Build(ctx, buildDir)
		if err != nil {
			return err
		}
	}
	for _, match := range matches {
		match.Players = players
		score, err := match.Run(ctx)
		if err != nil {
			return err
		}
		if _, err := fmt.Fprintf(out, "%v\n%v\n", match, score); err != nil {
			return err
		}
	}
	return nil
}
