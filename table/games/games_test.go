package games_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"jadewar/fourstate"
	"jadewar/table"
	"jadewar/table/games"
)

func TestAnUnknownOptionIsRefused(t *testing.T) {
	for game, option := range map[string]string{games.JadeName: "rules", games.WarName: "fog"} {
		_, err := games.Open(table.Setup{Game: game, Options: map[string]string{"first": "0", option: "modern"}})
		if err == nil || !strings.Contains(err.Error(), `"`+option+`"`) || !strings.Contains(err.Error(), "update") {
			t.Errorf("%s with %s: got %v", game, option, err)
		}
	}
}

func TestASupposedWarRemembersShownColours(t *testing.T) {
	rng, shown := rand.New(rand.NewPCG(1, 2)), 0
	for _, house := range []fourstate.House{{}, {ThreeBombs: true}, {AlliesSee: true}} {
		rules := fourstate.Rules{House: house}
		var layouts [4]fourstate.Layout
		var rows [4]string
		for seat := range layouts {
			layouts[seat] = rules.Fill(fourstate.Layout{}, rng)
			rows[seat] = layouts[seat].String()
		}
		war, _ := fourstate.New(rules, layouts)
		match, err := games.War(rules).Begin(rows)
		if err != nil {
			t.Fatal(err)
		}
		for turn := 0; turn < 1500 && !war.Over() && !war.Stuck(); turn++ {
			legal := war.AppendLegal(nil)
			move := legal[rng.IntN(len(legal))]
			war.PlayListed(move)
			event, _ := match.Apply(table.Step{Verb: table.Move, Move: move.String()})
			shown += len(event.Shown)
			if turn%25 != 0 || war.Over() {
				continue
			}
			sent, err := games.WarOf(&table.State{Setup: games.War(rules).Setup(), View: new(match.View(0))})
			if err != nil {
				t.Fatal(err)
			}
			for _, view := range []*fourstate.View{war.View(0), sent} {
				supposed := view.Suppose(func(p fourstate.Point) fourstate.Kind { return war.At(p).Kind })
				got, want := supposed.View(fourstate.Onlooker), war.View(fourstate.Onlooker)
				for p := range fourstate.Point(fourstate.Points) {
					if got.At(p) != want.At(p) {
						t.Fatalf("house %q, turn %d: %v shows %v, and should show %v",
							house, turn, p, got.At(p), want.At(p))
					}
				}
			}
		}
	}
	if shown == 0 {
		t.Error("no COLOURS were ever shown")
	}
}
