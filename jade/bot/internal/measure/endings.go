package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"jadewar/jade"
	"jadewar/jade/bot"
)

// endingCells is the number of empty cells in the positions that measureEndings analyses.
const endingCells = 22

// measureEndings plays each game to its ending, analyses that for a second, and prints how many endings were proved.
func (e experiment) measureEndings() error {
	isEnding := func(g *jade.Game, _ bot.Analysis) bool { return e.size.Rows*e.size.Cols-g.Played() <= endingCells }
	var times []time.Duration
	proved := 0
	for range e.games {
		g, err := e.playGame(isEnding)
		if err != nil {
			return err
		}
		if _, over := g.Winner(); over {
			continue
		}
		start := time.Now()
		analysis, err := bot.New(bot.Hard, 1).Analyse(context.Background(), g, bot.Limits{Time: time.Second}, nil)
		if err != nil {
			return err
		}
		times = append(times, time.Since(start).Round(time.Millisecond))
		if analysis.Proof != bot.Unproved {
			proved++
		}
	}
	if len(times) == 0 {
		return errors.New("every game ended too soon")
	}
	slices.Sort(times)
	fmt.Printf("%d of %d proved, %s; median %v, longest %v\n",
		proved, len(times), formatProportion(proved, len(times)), times[len(times)/2], times[len(times)-1])
	return nil
}

// formatProportion formats successes as a percentage of trials, with the 95% Wilson score interval.
func formatProportion(successes, trials int) string {
	k, n := float64(successes), float64(trials)
	centre := (k + z95*z95/2) / (n + z95*z95)
	margin := z95 * math.Sqrt(k*(n-k)/n+z95*z95/4) / (n + z95*z95)
	return fmt.Sprintf("%.1f%% (%.1f to %.1f)", 100*k/n, 100*max(centre-margin, 0), 100*(centre+margin))
}
