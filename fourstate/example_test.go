package fourstate_test

import (
	"fmt"

	"jadewar/fourstate"
)

func Example() {
	layout := fourstate.DefaultLayout()
	war, _ := fourstate.New(fourstate.Rules{Two: true}, [4]fourstate.Layout{0: layout, 2: layout})
	move, _ := fourstate.ParseMove("(0,0,4) (2,0,0)")
	report, _ := war.Play(move)
	fmt.Println(report.Outcome)
	fmt.Println("seat 0 sees a", war.View(0).At(move.To).Kind)
	fmt.Println("seat 2 sees a", war.View(2).At(move.To).Kind)
	// Output:
	// wins
	// seat 0 sees a GENERAL
	// seat 2 sees a hidden piece
}
