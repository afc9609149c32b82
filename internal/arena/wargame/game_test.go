package wargame

import (
	"math/rand/v2"
	"testing"

	"jadewar/fourstate"
	"jadewar/fourstate/bot"
)

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 1)) }

func newGame(t *testing.T, rules fourstate.Rules) *Game {
	t.Helper()
	g, err := New(rules, RandomLayouts(rules, seeded(1)))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestASituationHoldsOnlyTheLayoutsThatItsViewerSees(t *testing.T) {
	for _, c := range []struct {
		house  fourstate.House
		viewer fourstate.Seat
		want   [4]bool
	}{
		{fourstate.House{}, 1, [4]bool{1: true}},
		{fourstate.House{AlliesSee: true}, 1, [4]bool{1: true, 3: true}},
		{fourstate.House{AlliesSee: true}, fourstate.Onlooker, [4]bool{}},
	} {
		for owner, layout := range newGame(t, fourstate.Rules{House: c.house}).Situation(c.viewer).Layouts {
			if given := layout != (fourstate.Layout{}); given != c.want[owner] {
				t.Errorf("%q: viewer %d is given %v for seat %d", c.house, c.viewer, layout, owner)
			}
		}
	}
}

func TestTheRuleBasedPlayerBeatsRandomMoves(t *testing.T) {
	rng := seeded(3)
	random := func(s bot.Situation) (fourstate.Move, error) {
		return BestMove(s.View, rng, func(fourstate.Move) int { return 0 }), nil
	}
	g := newGame(t, fourstate.Rules{Two: true, Modern: true})
	if err := g.Finish(random, RuleBased(seeded(2))); err != nil || !g.Won(2) {
		t.Errorf("no win after %d moves: %v", g.Moves, err)
	}
}

func TestAWarWithNoFightsIsGivenUp(t *testing.T) {
	rng := seeded(2)
	peaceful := func(s bot.Situation) (fourstate.Move, error) {
		return BestMove(s.View, rng, func(m fourstate.Move) int {
			if HasEnemy(s.View, m.To) || m.To.Terrain() == fourstate.BaseDepot {
				return scoreBlunder
			}
			return 0
		}), nil
	}
	g := newGame(t, fourstate.Rules{Two: true})
	err := g.Finish(peaceful, peaceful)
	if err != nil || g.Over() || g.Moves != MaxMoves || len(g.History.Reports()) != MaxMoves {
		t.Errorf("after %d moves and %d reports, over is %t: %v", g.Moves, len(g.History.Reports()), g.Over(), err)
	}
}
