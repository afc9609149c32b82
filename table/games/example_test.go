package games_test

import (
	"fmt"

	"jadewar/table"
	"jadewar/table/games"
)

func ExampleOpen() {
	game, _ := games.Open(table.Setup{Game: "war", Options: map[string]string{"players": "2"}})
	fmt.Println(game.Traits().Seats, game.Setup().Options["rules"])
	// Output: [0 2] classic
}
