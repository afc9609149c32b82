package warview

import (
	"math/rand/v2"
	"testing"

	"jadewar/fourstate"
	"jadewar/table"
	"jadewar/table/games"
)

// In random wars, the counter's range always holds the true count, and looking back shows the pieces where they stood.
func TestTheCounterAndThePastAreTrue(t *testing.T) {
	for seed := range uint64(4) {
		rng, rules := rand.New(
			rand.NewPCG(seed, 7),
		), fourstate.Rules{
			Modern: seed%2 == 1,
			House:  fourstate.House{ThreeBombs: seed > 1},
		}
		var layouts [4]fourstate.Layout
		config := table.Config{Game: games.War(rules)}
		for seat := range layouts {
			layouts[seat] = rules.Fill(fourstate.Layout{}, rng)
			config.Sitting.Places = append(
				config.Sitting.Places,
				table.Place{Player: table.Player{Seat: seat, Ready: true}, Layout: layouts[seat].String()},
			)
		}
		war, err := fourstate.New(rules, layouts)
		if err != nil {
			t.Fatal(err)
		}
		tab, err := table.Open(config)
		if err != nil {
			t.Fatal(err)
		}
		defer tab.Close()
		seats, b := tab.Here(), &board{mirror: new(table.Mirror)}
		var past []*fourstate.View
		for len(past) < 2*snapshotInterval+20 && !war.Over() && !war.Stuck() && war.Defeat(0) == fourstate.NoCause {
			for _, u := range seats[0].Take() {
				b.mirror.Apply(u)
			}
			b.view, past = war.View(0), append(past, war.View(0))
			b.timeline.follow(b.mirror, rules)
			if len(past)%10 == 0 {
				b.show()
				checkCounts(t, b, war.View(fourstate.Referee))
			}
			legal := war.AppendLegal(nil)
			move := legal[rng.IntN(len(legal))]
			seats[war.Turn()].Send(table.ParseAction(move.String()))
			war.PlayListed(move)
		}
		for range 20 {
			events := rng.IntN(len(past))
			then := b.timeline.position(b.mirror, b.view, events)
			for p := range fourstate.Point(fourstate.Points) {
				if then.At(p) != past[events].At(p) {
					t.Fatalf(
						"seed %d, after %d events: %v has %v, and had %v",
						seed,
						events,
						p,
						then.At(p),
						past[events].At(p),
					)
				}
			}
		}
	}
}

func checkCounts(t *testing.T, b *board, truth *fourstate.View) {
	var living [4]fourstate.Army
	for p := range fourstate.Point(fourstate.Points) {
		living[truth.At(p).Seat][truth.At(p).Kind]++
	}
	for seat, army := range living {
		for _, kind := range kindsByRank {
			if c := b.counts[seat][kind]; army[kind] < c.min || army[kind] > c.max {
				t.Fatalf("seat %d has %d of %v, and the counter says %+v", seat, army[kind], kind, c)
			}
		}
	}
}
