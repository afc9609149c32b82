// Boards proves who wins small boards of Jade, and prints the rows of the table in docs/jade.md.
//
//	go run ./jade/bot/internal/boards [-memory MB] [-limit TIME] SIZE...
package main

import (
	"flag"
	"fmt"
	"os"
	"time"

	"jadewar/jade"
	"jadewar/jade/bot/internal/solver"
)

func main() {
	megabytes := flag.Int64("memory", 1024, "megabytes for remembering results")
	limit := flag.Duration("limit", 24*time.Hour, "the longest to spend on one proof")
	flag.Parse()
	for _, word := range flag.Args() {
		if err := printRow(word, *megabytes<<20, *limit); err != nil {
			fmt.Fprintln(os.Stderr, "boards:", err)
			os.Exit(1)
		}
	}
}

func printRow(word string, memory int64, limit time.Duration) error {
	size, err := jade.ParseSize(word)
	if err != nil {
		return err
	}
	row := fmt.Sprintf("| %v |", size)
	for _, first := range []jade.Role{jade.Cross, jade.Parallel} {
		g, err := jade.New(jade.Rules{Size: size, First: first})
		if err != nil {
			return err
		}
		start := time.Now()
		verdict, ok := solver.New(memory, func(int64) bool { return time.Since(start) > limit }).Solve(g)
		switch {
		case !ok:
			row += " not proved |"
		case verdict.Wins:
			row += fmt.Sprintf(" %v, with `%v` |", first, verdict.Move)
		default:
			row += fmt.Sprintf(" %v |", first.Other())
		}
		fmt.Fprintf(os.Stderr, "%v, %v first: %v\n", size, first, time.Since(start).Round(time.Millisecond))
	}
	fmt.Println(row)
	return nil
}
