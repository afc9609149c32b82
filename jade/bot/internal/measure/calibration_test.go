package main

import "testing"

func TestFormatWinRate(t *testing.T) {
	for want, games := range map[string][]tally{
		"no positions":                        {{}, {}},
		"75.0% ± 34.6 of 8 positions are won": {{positions: 4, won: 4}, {positions: 4, won: 2}},
	} {
		if got := formatWinRate(games); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
