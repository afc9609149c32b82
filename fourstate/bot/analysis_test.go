package bot_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"
	"time"

	"jadewar/fourstate"
	"jadewar/fourstate/bot"
	"jadewar/internal/arena/wargame"
)

func analyse(s bot.Situation, sims int) bot.Analysis {
	return must(bot.New(bot.Easy, 7).Analyse(context.Background(), s, bot.Limits{Sims: sims}, nil))
}

func TestAnAnalysisKeepsToWhatIsKnown(t *testing.T) {
	for i, rules := range allRules() {
		g, normal := newGame(rules, i), wargame.Bot(bot.Normal, 1, oneSim)
		for g.Moves < 40 && !g.Over() {
			step(t, g, normal)
		}
		for _, viewer := range rules.Seats()[:2] {
			s := g.Situation(viewer)
			a, known := analyse(s, 8), fourstate.Deduce(s.View, s.History, s.Layouts)
			if (len(a.Moves) > 0) != (len(s.View.Legal()) > 0) || a.Chance < 0 || a.Chance > 1 {
				t.Fatalf("%v, seat %d: %+v", rules, viewer, a)
			}
			for n, c := range a.Moves {
				if !slices.Contains(s.View.Legal(), c.Move) || c.Chance > a.Moves[max(n-1, 0)].Chance {
					t.Errorf("%v: %+v is illegal or out of order", rules, c)
				}
			}
			for _, odds := range a.Odds {
				sum := 0.0
				for kind, chance := range odds.Kinds {
					sum += chance
					if chance > 0 != known.Possible(odds.At).Has(fourstate.Kind(kind)) {
						t.Errorf("%v: %v has odds %v of a %v", rules, odds.At, chance, fourstate.Kind(kind))
					}
				}
				if math.Abs(sum-1) > 1e-9 || s.View.At(odds.At).Kind != fourstate.Hidden {
					t.Errorf("%v: %+v", rules, odds)
				}
			}
		}
	}
}

var modernForTwo = fourstate.Rules{Two: true, Modern: true}

func TestTakingTheLastColoursIsProved(t *testing.T) {
	a := analyse(setUp(modernForTwo, lastFlagInReach, false), 8)
	if best := a.Moves[0]; a.Proof != bot.Win || a.Chance != 1 ||
		best.Move.String() != "(2,4,1) (2,5,1)" || best.Reason != bot.TakesColours {
		t.Errorf("%+v", a)
	}
}

func TestARaiderAtTheColoursIsStopped(t *testing.T) {
	s := setUp(modernForTwo,
		"0F(0,5,1) 09(0,4,4) 07(0,0,0) 04(0,1,1) 2?(0,4,1) 2?(2,0,4) 2?(2,2,2) 2?(2,5,1) 2?(2,5,3)", false)
	if best := analyse(s, 60).Moves[0]; best.Move.To.String() != "(0,4,1)" || best.Reason != bot.StopsRaid {
		t.Errorf("%+v", best)
	}
}

func TestWeighingAMoveShowsOnlyARealCost(t *testing.T) {
	cost := func(pieces, played string) float64 {
		s := setUp(fourstate.Rules{Modern: true}, backdrop+" "+pieces, false)
		move := must(fourstate.ParseMove(played))
		a := must(bot.New(bot.Hard, 1).Weigh(t.Context(), s, move, bot.Limits{Sims: 200}))
		i := slices.IndexFunc(a.Moves, func(c bot.Choice) bool { return c.Move == move })
		return a.Moves[0].Chance - a.Moves[i].Chance
	}
	const quietMove = "(0,1,1) (0,1,2)"
	// Without the mine, the open flag would need a guard.
	if got := cost("09(0,4,4) 0M(0,4,1)", quietMove); got > 0.05 {
		t.Errorf("a quiet move in a quiet position costs %.2f", got)
	}
	if got := cost("09(0,4,4) 1?(0,4,1)", quietMove); got < 0.1 {
		t.Errorf("leaving a raider beside the flag costs %.2f", got)
	}
}

func TestAnalysisReportsProgressAndStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	var reported bot.Analysis
	s := newGame(fourstate.Rules{}, 1).Situation(0)
	_, err := bot.New(bot.Hard, 1).Analyse(ctx, s, bot.Limits{Time: time.Hour}, func(a bot.Analysis) {
		reported = a
		cancel()
	})
	if !errors.Is(err, context.Canceled) || len(reported.Moves) == 0 || len(reported.Odds) != 75 {
		t.Errorf("%v after %+v", err, reported)
	}
}

func TestAnAimDrawsMovesToAField(t *testing.T) {
	for _, level := range []bot.Level{bot.Normal, bot.Hard} {
		var arrivals [4][fourstate.Middle + 1]int
		for aim := range fourstate.Seat(4) {
			for seed := range 5 {
				g := newGame(fourstate.Rules{}, seed)
				normal, ally := wargame.Bot(bot.Normal, 1, oneSim), bot.New(level, 1)
				ally.Aim(aim)
				for g.Moves < 80 && !g.Over() {
					step(t, g, func(s bot.Situation) (fourstate.Move, error) {
						if g.Turn() != 2 {
							return normal(s)
						}
						m := must(ally.Move(t.Context(), s, oneSim))
						arrivals[aim][m.To.Field()]++
						return m, nil
					})
				}
			}
		}
		for field := range arrivals {
			for other := range arrivals {
				if other != field && arrivals[field][field] <= arrivals[other][field] {
					t.Errorf("level %d goes to field %d no more for being asked: %v", level, field, arrivals)
				}
			}
		}
	}
}

func BenchmarkPlayout(b *testing.B) {
	const sims = 400
	g, normal := newGame(fourstate.Rules{}, 1), wargame.Bot(bot.Normal, 1, oneSim)
	for g.Moves < 60 {
		step(b, g, normal)
	}
	for b.Loop() {
		analyse(g.Situation(g.Turn()), sims)
	}
	b.ReportMetric(float64(sims*b.N)/b.Elapsed().Seconds(), "playouts/s")
}
