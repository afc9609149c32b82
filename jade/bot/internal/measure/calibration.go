package main

import (
	"fmt"
	"math"

	"jadewar/jade"
	"jadewar/jade/bot"
)

// numBuckets is the number of multiples of a tenth from 0 to 1. A chance is rounded to the nearest of them.
const numBuckets = 11

// A tally counts the positions of one game that fell in one bucket, and how many of them the favoured role won.
type tally struct{ positions, won float64 }

// measureCalibration prints how often the favoured role won, for each bucket of predicted chance. It counts only
// positions that were not proved.
func (e experiment) measureCalibration() error {
	var tallies [numBuckets][]tally
	for range e.games {
		var positions [numBuckets][2]float64 // indexed by bucket, and then by the favoured role
		var favoured jade.Role
		_, err := e.playGame(func(g *jade.Game, a bot.Analysis) (stop bool) {
			favoured = g.Turn()
			if a.Chance < 0.5 {
				favoured = favoured.Other()
			}
			if a.Proof != bot.Unproved {
				return true
			}
			bucket := int(math.Round(10 * max(a.Chance, 1-a.Chance)))
			positions[bucket][favoured]++
			return false
		})
		if err != nil {
			return err
		}
		winner := favoured // The game stopped at its first proved position, where the favoured role is certain to win.
		for bucket, byRole := range positions {
			tallies[bucket] = append(tallies[bucket], tally{positions: byRole[0] + byRole[1], won: byRole[winner]})
		}
	}
	for bucket := numBuckets / 2; bucket < numBuckets; bucket++ {
		fmt.Printf("given %d%%: %s\n", 10*bucket, formatWinRate(tallies[bucket]))
	}
	return nil
}

// formatWinRate formats the share of positions that were won, with a 95% confidence interval. The positions of one
// game share a result and are not independent, so the standard error is clustered by game.
func formatWinRate(games []tally) string {
	var total tally
	for _, game := range games {
		total.positions += game.positions
		total.won += game.won
	}
	if total.positions == 0 {
		return "no positions"
	}
	mean := total.won / total.positions
	var variance float64
	for _, game := range games {
		residual := (game.won - mean*game.positions) / total.positions
		variance += residual * residual
	}
	margin := 100 * z95 * math.Sqrt(variance)
	return fmt.Sprintf("%.1f%% ± %.1f of %.0f positions are won", 100*mean, margin, total.positions)
}
