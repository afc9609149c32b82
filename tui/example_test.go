package tui_test

import (
	"fmt"

	"jadewar/jade"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui"
)

func ExamplePlain() {
	t, _ := table.Open(table.Config{Game: games.Jade(jade.Rules{Size: jade.Size{Rows: 3, Cols: 4}})})
	defer t.Close()
	t.Here()[0].Send(table.ParseAction("B2o"))
	board, _ := tui.Plain(t.Watch().Take()[0].State)
	fmt.Print(board)
	// Output:
	// JADE, 3x4, after 1 move
	// Cross: PLAYER 0
	// Parallel: PLAYER 1
	//
	//   A B C D
	//  1 . . . .
	//   2 . o . .
	//    3 . . . .
	//
	// Last move: B2o
	// PLAYER 1 (Parallel) to move.
}
