// Boards proves who wins small boards of Jade, and prints the rows of the table in docs/reference/jade.md.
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
	timeLimit := flag.Duration("limit", 24*time.Hour, "the longest to spend on one proof")
	flag.Parse()
	for _, sizeText := range flag.Args() {
		if err := printRow(sizeText, *megabytes<<20, *timeLimit); err != nil {
			fmt.Fprintln(os.Stderr, "boards:", err)
			os.Exit(1)
		}
	}
}

// printRow solves one size of board with each role moving first, and prints the winners as a row of Markdown.
func printRow(sizeText string, tableBytes int64, timeLimit time.Duration) error {
	size, err := jade.ParseSize(sizeText)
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
		isOutOfTime := func(int64) bool { return time.Since(start) > timeLimit }
		result, ok := solver.New(tableBytes).Solve(g, isOutOfTime)
		switch {
		case !ok:
			row += " not proved |"
		case result.Wins:
			row += fmt.Sprintf(" %v, with `%v` |", first, result.Move)
		default:
			row += fmt.Sprintf(" %v |", first.Other())
		}
		fmt.Fprintf(os.Stderr, "%v, %v first: %v\n", size, first, time.Since(start).Round(time.Millisecond))
	}
	fmt.Println(row)
	return nil
}
