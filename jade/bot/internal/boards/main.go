// Boards proves who wins small boards of Jade, and prints the rows of the table in docs/jade.md.
//
//	go run ./jade/bot/internal/boards [-memory MB] SIZE...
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
	flag.Parse()
	s := solver.New(*megabytes<<20, func(int64) bool { return false })
	for _, word := range flag.Args() {
		if err := printRow(s, word); err != nil {
			fmt.Fprintln(os.Stderr, "boards:", err)
			os.Exit(1)
		}
	}
}

func printRow(s *solver.Solver, word string) error {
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
		verdict, ok := s.Solve(g)
		switch {
		case !ok:
			return fmt.Errorf("%v is too big", size)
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
