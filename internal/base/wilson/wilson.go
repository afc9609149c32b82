// Package wilson reports the score of a match between bots.
package wilson

import (
	"fmt"
	"math"
)

// Share gives wins as a percentage of games, with Wilson's 95% confidence interval.
func Share[Points int | float64](wins Points, games int) string {
	const z = 1.96
	w, n := float64(wins), float64(max(games, 1))
	centre := (w + z*z/2) / (n + z*z)
	margin := z * math.Sqrt(w*(n-w)/n+z*z/4) / (n + z*z)
	return fmt.Sprintf("%.1f%% (%.1f to %.1f)", 100*w/n, 100*max(centre-margin, 0), 100*(centre+margin))
}
