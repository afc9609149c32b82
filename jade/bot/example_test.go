package bot_test

import (
	"context"
	"fmt"
	"log"

	"jadewar/jade"
	"jadewar/jade/bot"
)

func Example() {
	g, err := jade.New(jade.Rules{Size: jade.Size{Rows: 3, Cols: 4}})
	if err != nil {
		log.Fatal(err)
	}
	player := bot.New(bot.Hard, 1)
	for {
		if winner, over := g.Winner(); over {
			fmt.Println(winner, "wins")
			return
		}
		move, err := player.Move(context.Background(), g, bot.Limits{Sims: 100})
		if err != nil {
			log.Fatal(err)
		}
		if err := g.Play(move); err != nil {
			log.Fatal(err)
		}
	}
	// Output: Parallel wins
}
