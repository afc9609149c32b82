package arena

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestIndependentGamesHaveWilsonsInterval(t *testing.T) {
	for _, c := range []struct {
		wins, draws, losses int
		want                string
	}{
		{0, 0, 200, "0.0% (0.0 to 1.9)"},
		{170, 7, 23, "86.8% (81.4 to 90.8)"},
		{200, 0, 0, "100.0% (98.1 to 100.0)"},
	} {
		results := slices.Concat(slices.Repeat([]Result{Win}, c.wins),
			slices.Repeat([]Result{Draw}, c.draws), slices.Repeat([]Result{Loss}, c.losses))
		if got := (Score{Results: results}).Estimate().String(); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestTheIntervalDependsOnHowPairsWent(t *testing.T) {
	for want, pattern := range map[string][]Result{
		"50.0% (48.2 to 51.8)": {Win, Loss, Win, Loss}, // The role decides every game.
		"50.0% (40.4 to 59.6)": {Win, Win, Loss, Loss}, // A pair says no more than one game.
	} {
		if got := (Score{Results: slices.Repeat(pattern, 50), Paired: true}).Estimate().String(); got != want {
			t.Errorf("%v: got %s, want %s", pattern, got, want)
		}
	}
}

func TestTheIntervalCoversTheTrueShare(t *testing.T) {
	const matches, pairs = 2000, 50
	rng := rand.New(rand.NewPCG(1, 1))
	for _, c := range []struct {
		winProbs     [2]float64 // by role
		isCorrelated bool
	}{
		{[2]float64{0.93, 0.25}, false},
		{[2]float64{0.6, 0.6}, true},
		{[2]float64{0.97, 0.97}, false},
	} {
		trueShare := (c.winProbs[0] + c.winProbs[1]) / 2
		covered := 0
		for range matches {
			score := Score{Results: make([]Result, 2*pairs), Paired: true}
			var roll float64
			for number := range score.Results {
				if number%2 == 0 || !c.isCorrelated {
					roll = rng.Float64()
				}
				if roll < c.winProbs[number%2] {
					score.Results[number] = Win
				}
			}
			if e := score.Estimate(); e.Low <= trueShare && trueShare <= e.High {
				covered++
			}
		}
		if covered < matches*93/100 {
			t.Errorf("%+v: only %d of %d intervals were right", c, covered, matches)
		}
	}
}
