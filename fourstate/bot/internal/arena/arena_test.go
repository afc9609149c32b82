package arena

import (
	"math/rand/v2"
	"testing"

	"jadewar/fourstate"
	"jadewar/fourstate/bot"
	"jadewar/fourstate/bot/internal/model"
)

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 1)) }

func begin(t *testing.T, rules fourstate.Rules) *Game {
	t.Helper()
	g, err := NewGame(rules, Layouts(rules, seeded(1)))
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
		for owner, layout := range begin(t, fourstate.Rules{House: c.house}).Situation(c.viewer).Layouts {
			if given := layout != (fourstate.Layout{}); given != c.want[owner] {
				t.Errorf("%q: viewer %d is given %v for seat %d", c.house, c.viewer, layout, owner)
			}
		}
	}
}

func TestTheSkilledBaselinesBeatRandom(t *testing.T) {
	for name, mover := range map[string]Mover{"rules": RuleBased(seeded(2)), "alphabeta": AlphaBeta(model.Trained(), 1, 1, seeded(2))} {
		g := begin(t, fourstate.Rules{Two: true, Modern: true})
		if err := g.Finish(Random(seeded(3)), mover); err != nil || !g.Won(2) {
			t.Errorf("%s has no win after %d moves: %v", name, g.Moves, err)
		}
	}
}

func TestAWarWithNoFightsIsGivenUp(t *testing.T) {
	rng := seeded(2)
	meek := func(s bot.Situation) (fourstate.Move, error) {
		return best(s.View, rng, func(m fourstate.Move) int {
			if hostile(s.View, m.To) || m.To.Terrain() == fourstate.BaseDepot {
				return folly
			}
			return 0
		}), nil
	}
	g := begin(t, fourstate.Rules{Two: true})
	if err := g.Finish(meek, meek); err != nil || g.Over() || g.Moves != MaxMoves || len(g.history.Reports()) != MaxMoves {
		t.Errorf("after %d moves and %d reports, over is %t: %v", g.Moves, len(g.history.Reports()), g.Over(), err)
	}
}
