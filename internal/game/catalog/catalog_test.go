package catalog

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"jadewar/fourstate"
	"jadewar/table"
)

// Any position of any war can be set up by hand, and is then the same position.
func TestAWarSetUpByHandIsTheSame(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for game := range 20 {
		rules := fourstate.Rules{Modern: game%2 == 0, Two: game%4 == 0}
		var layouts [table.MaxSeats]string
		for seat := range layouts {
			layouts[seat] = rules.Fill(fourstate.Layout{}, rng).String()
		}
		match, err := War(rules).Begin(layouts)
		for moves := rng.IntN(60); moves > 0 && err == nil; moves-- {
			legal := match.View(table.Referee).Legal
			_, err = match.Apply(table.Step{Verb: table.Move, Move: legal[rng.IntN(len(legal))]})
		}
		if err != nil {
			t.Fatal(err)
		}
		war := match.(*warMatch).war
		var pieces [fourstate.Points]fourstate.Piece
		for p := range pieces {
			pieces[p] = war.At(fourstate.Point(p))
		}
		rules.First = war.Turn()
		byHand, layouts := CustomWar(rules, &pieces)
		again, err := byHand.Begin(layouts)
		if err != nil {
			t.Fatalf("%v: %v", layouts, err)
		}
		want, got := match.View(table.Referee), again.View(table.Referee)
		if !reflect.DeepEqual(got.Pieces, want.Pieces) || !reflect.DeepEqual(got.Legal, want.Legal) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}
