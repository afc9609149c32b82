package table_test

import (
	"fmt"

	"jadewar/jade"
	"jadewar/table"
	"jadewar/table/games"
)

func Example() {
	t, _ := table.Open(table.Config{Game: games.Jade(jade.Rules{Size: jade.DefaultSize()})})
	defer t.Close()
	seats := t.Here()
	seats[0].Send(table.ParseAction("F6o"))
	seats[0].Send(table.ParseAction("say your turn"))

	var parallel table.Mirror
	for _, u := range seats[1].Take() {
		parallel.Apply(u)
	}
	fmt.Println(parallel.Events[0].Move, parallel.View.OnTurn(1), parallel.Talk.Lines[0].Text)
	// Output: F6o true your turn
}
