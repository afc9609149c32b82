package jade_test

import (
	"fmt"

	"jadewar/jade"
)

func Example() {
	game, _ := jade.New(jade.Rules{Size: jade.Size{Rows: 3, Cols: 3}})
	for _, word := range []string{"B2x", "A1o", "C1x", "B2x", "A3x"} {
		move, _ := jade.ParseMove(word)
		if err := game.Play(move); err != nil {
			fmt.Println(err)
		}
	}
	fmt.Println(game.Winner())
	// Output:
	// B2 is barred: Cross may not open on the short diagonal
	// Cross true
}
