package bot_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"jadewar/fourstate"
	"jadewar/fourstate/bot"
	"jadewar/internal/arena/wargame"
)

var oneSim = bot.Limits{Sims: 1}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 1)) }

func newGame(rules fourstate.Rules, seed int) *wargame.Game {
	return must(wargame.New(rules, wargame.RandomLayouts(rules, seeded(seed))))
}

func step(t testing.TB, g *wargame.Game, mover wargame.Mover) {
	t.Helper()
	if err := g.Step(mover); err != nil {
		t.Fatal(err)
	}
}

// allRules lists both rule sets for four and for two, with no house rule and with each.
func allRules() (all []fourstate.Rules) {
	houses := []string{"", "quiet-limit=20", "no-front-bomb", "three-bombs", "allies-see", "defeated-blind", "open"}
	for _, names := range houses {
		house := must(fourstate.ParseHouse(names))
		for i := range 4 {
			all = append(all, fourstate.Rules{Modern: i&1 != 0, Two: i&2 != 0, House: house})
		}
	}
	return all
}

func checkDeductions(t *testing.T, g *wargame.Game) {
	t.Helper()
	for _, viewer := range append(g.Rules().Seats(), fourstate.Onlooker) {
		s := g.Situation(viewer)
		known := fourstate.Deduce(s.View, s.History, s.Layouts)
		for p := range fourstate.Point(fourstate.Points) {
			if kind := g.At(p).Kind; kind != fourstate.None && !known.Possible(p).Has(kind) {
				t.Fatalf("move %d: viewer %d rules out the %v at %v", g.Moves, viewer, kind, p)
			}
		}
	}
}

func TestMovesAreLegalAndDeductionsTrueUnderAllRules(t *testing.T) {
	for i, rules := range allRules() {
		if testing.Short() && i%5 != 0 {
			continue
		}
		t.Run(fmt.Sprint(rules), func(t *testing.T) {
			t.Parallel()
			for _, mover := range []wargame.Mover{
				randomMover(seeded(i)), greedyMover(seeded(i)), wargame.Bot(bot.Level(i%3), 1, oneSim),
			} {
				for g := newGame(rules, i); !g.Over() && g.Moves < 100; {
					step(t, g, mover)
					checkDeductions(t, g)
				}
			}
		})
	}
}

func TestHiddenRanksChangeNeitherMoveNorAnalysis(t *testing.T) {
	for seed := range 6 {
		rules := fourstate.Rules{Modern: seed%2 == 0}
		layouts := wargame.RandomLayouts(rules, seeded(seed))
		g := must(wargame.New(rules, layouts))
		var moves []fourstate.Move
		greedy, touched := greedyMover(seeded(seed)), map[fourstate.Point]bool{}
		for g.Moves < 16 {
			step(t, g, func(s bot.Situation) (fourstate.Move, error) {
				m := must(greedy(s))
				moves, touched[m.From], touched[m.To] = append(moves, m), true, true
				return m, nil
			})
		}
		// Reversing the ranks that have neither moved nor fought leaves every report as it was.
		for _, s := range rules.Seats() {
			var idle []int
			for slot, kind := range layouts[s] {
				if s != g.Turn() && kind != fourstate.None && kind <= fourstate.Marshal && !touched[s.Home(slot)] {
					idle = append(idle, slot)
				}
			}
			was := layouts[s]
			for i, slot := range idle {
				layouts[s][slot] = was[idle[len(idle)-1-i]]
			}
		}
		other := must(wargame.New(rules, layouts))
		for _, m := range moves {
			step(t, other, func(bot.Situation) (fourstate.Move, error) { return m, nil })
		}
		if *g.War == *other.War {
			t.Fatal("no rank changed")
		}
		for _, viewer := range []fourstate.Seat{g.Turn(), fourstate.Onlooker} {
			a, b := analyse(g.Situation(viewer), 20), analyse(other.Situation(viewer), 20)
			if !reflect.DeepEqual(a, b) {
				t.Errorf("seed %d, viewer %d: %v became %v", seed, viewer, a, b)
			}
		}
		for level := range bot.Hard + 1 {
			choose := func(g *wargame.Game) fourstate.Move {
				return must(wargame.Bot(level, 7, bot.Limits{Sims: 40})(g.Situation(g.Turn())))
			}
			if a, b := choose(g), choose(other); a != b {
				t.Errorf("seed %d, level %d: %v became %v", seed, level, a, b)
			}
		}
	}
}

func TestHardFinishesOffGreedy(t *testing.T) {
	for i, rules := range allRules()[:4] {
		g := newGame(rules, i)
		if err := g.Finish(wargame.Bot(bot.Hard, 1, oneSim), greedyMover(seeded(i))); err != nil || !g.Won(0) {
			t.Errorf("%v: no win after %d moves: %v", rules, g.Moves, err)
		}
	}
}

func TestLayoutsAreLegalAndVaried(t *testing.T) {
	player := bot.New(bot.Hard, 1)
	var seen []fourstate.Layout
	for _, rules := range allRules() {
		l := player.Deploy(rules)
		if err := rules.CheckLayout(0, l); err != nil || slices.Contains(seen, l) {
			t.Errorf("%v: %v is a repeat or illegal: %v", rules, l, err)
		}
		seen = append(seen, l)
	}
}

func TestHardsBombsAreNotAlwaysInFront(t *testing.T) {
	player := bot.New(bot.Hard, 1)
	layoutsByFrontBombs := map[int]int{}
	for range 20 {
		frontRow, _, _ := strings.Cut(player.Deploy(fourstate.Rules{}).String(), "/")
		layoutsByFrontBombs[strings.Count(frontRow, "B")]++
	}
	if layoutsByFrontBombs[0] < 2 || layoutsByFrontBombs[2] > 12 {
		t.Errorf("the layouts, by their number of bombs in front, are %v", layoutsByFrontBombs)
	}
}

// lateCancel is a context that reports cancellation from the fourth call of Err.
type lateCancel struct {
	context.Context
	asked atomic.Int32
}

func (c *lateCancel) Err() error {
	if asked := c.asked.Add(1); asked > 3 {
		return context.Canceled
	}
	return nil
}

func TestMoveStopsWhenCancelled(t *testing.T) {
	s := newGame(fourstate.Rules{}, 1).Situation(0)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, ctx := range []context.Context{cancelled, &lateCancel{Context: t.Context()}} {
		if _, err := bot.New(bot.Hard, 1).Move(ctx, s, bot.Limits{Time: time.Hour}); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v, want the context's error", err)
		}
	}
}

func TestMoveNeedsTheTurn(t *testing.T) {
	g := newGame(fourstate.Rules{}, 1)
	for _, viewer := range []fourstate.Seat{1, fourstate.Onlooker, fourstate.Referee} {
		if m, err := bot.New(bot.Hard, 1).Move(t.Context(), g.Situation(viewer), oneSim); err == nil {
			t.Errorf("viewer %d moved %v", viewer, m)
		}
	}
}

func TestMoveSurvivesAHistoryOfAnotherWar(t *testing.T) {
	g := newGame(fourstate.Rules{}, 1)
	for greedy := greedyMover(seeded(1)); g.Moves < 40; {
		step(t, g, greedy)
	}
	s := g.Situation(g.Turn())
	s.History = fourstate.NewHistory(fourstate.Rules{Two: true})
	if _, err := g.Play(must(wargame.Bot(bot.Hard, 1, oneSim)(s))); err != nil {
		t.Error(err)
	}
}

func TestPeace(t *testing.T) {
	for _, c := range []struct {
		name            string
		lost            fourstate.Seat // who has surrendered, if anyone
		quiet           int
		accepts, offers bool
	}{
		{"level", fourstate.Onlooker, 0, false, false},
		{"level and dead", fourstate.Onlooker, 60, true, true},
		{"behind", 2, 0, true, false},
		{"ahead", 1, 60, false, false},
		{"ahead to no end", 1, 200, true, true},
		{"defeated", 0, 60, true, false},
	} {
		g := newGame(fourstate.Rules{}, 1)
		s := g.Situation(0)
		seen := fourstate.Sighting{Quiet: c.quiet}
		if c.lost != fourstate.Onlooker {
			s.History.Add(must(g.Surrender(c.lost)))
			seen.Defeats[c.lost] = fourstate.Surrendered
		}
		for p, v := 0, g.View(0); p < fourstate.Points; p++ {
			seen.Pieces[p] = v.At(fourstate.Point(p))
		}
		s.View = seen.View()
		player := bot.New(bot.Hard, 1)
		accepts, offers := player.AcceptsPeace(s), player.OffersPeace(s)
		if accepts != c.accepts || offers != c.offers {
			t.Errorf("%s: accepts %v and offers %v", c.name, accepts, offers)
		}
	}
}

func BenchmarkDeduce(b *testing.B) {
	g := newGame(fourstate.Rules{}, 1)
	for greedy := greedyMover(seeded(1)); g.Moves < 60; {
		step(b, g, greedy)
	}
	s := g.Situation(0)
	for b.Loop() {
		fourstate.Deduce(s.View, s.History, s.Layouts)
	}
}
