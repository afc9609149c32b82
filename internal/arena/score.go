package arena

import (
	"fmt"
	"math"
	"strings"
)

// A Result is the outcome of a game for one player.
type Result int

// The results.
const (
	Loss Result = iota
	Draw
	Win
)

var resultNames = []string{Loss: "loss", Draw: "draw", Win: "win"}

func (r Result) String() string { return resultNames[r] }

// opposite returns the result for the other player.
func (r Result) opposite() Result { return Win - r }

// points returns 1 for a win, a half for a draw and 0 for a loss.
func (r Result) points() float64 { return float64(r) / float64(Win) }

// A Score holds the results of a finished match, for its first player.
type Score struct {
	Results []Result // by the number of the game
	Paired  bool
	Roles   [2]string
}

// An Estimate is a share of the points, from 0 to 1, with its 95% confidence interval.
type Estimate struct{ Share, Low, High float64 }

// z is the quantile of the normal distribution for a 95% interval.
const z = 1.96

func newEstimate(share, centre, margin float64) Estimate {
	return Estimate{Share: share, Low: max(centre-margin, 0), High: min(centre+margin, 1)}
}

func (e Estimate) String() string {
	return fmt.Sprintf("%.1f%% (%.1f to %.1f)", 100*e.Share, 100*e.Low, 100*e.High)
}

// Estimate returns the first player's share of the points.
//
// The two games of a pair are not independent, so each pair counts as one observation, and the interval uses the
// variance between pairs. It is narrower than an interval over single games when the start decides many games, and
// wider when the same player tends to win both.
//
// As in the Agresti-Coull interval, about two won pairs and two lost pairs are added first. Without them the interval
// would shrink to nothing when all pairs have the same result.
func (s Score) Estimate() Estimate {
	if !s.Paired {
		return independentEstimate(s.Results)
	}
	pairs := len(s.Results) / 2
	var sum, sumSquares float64
	for pair := range pairs {
		share := (s.Results[2*pair].points() + s.Results[2*pair+1].points()) / 2
		sum += share
		sumSquares += share * share
	}
	const added = z * z / 2
	n := float64(pairs) + 2*added
	centre := (sum + added) / n
	variance := (sumSquares+added)/n - centre*centre
	return newEstimate(sum/float64(pairs), centre, z*math.Sqrt(variance/n))
}

// independentEstimate returns Wilson's interval for games that are independent. It treats two draws as a win and a
// loss, which can only make the interval wider.
func independentEstimate(results []Result) Estimate {
	var sum float64
	for _, result := range results {
		sum += result.points()
	}
	n := float64(len(results))
	centre := (sum + z*z/2) / (n + z*z)
	margin := z * math.Sqrt(sum*(n-sum)/n+z*z/4) / (n + z*z)
	return newEstimate(sum/n, centre, margin)
}

// InRole returns the results of the games in which the first player of a paired match had the given role.
func (s Score) InRole(role int) []Result {
	var results []Result
	for number := role; number < len(s.Results); number += 2 {
		results = append(results, s.Results[number])
	}
	return results
}

// String returns a report of one or more lines.
func (s Score) String() string {
	if !s.Paired {
		return fmt.Sprintf("as %s: %s: %v", s.Roles[0], formatCounts(s.Results), s.Estimate())
	}
	lines := []string{fmt.Sprintf("score: %s: %v", formatCounts(s.Results), s.Estimate())}
	for role, name := range s.Roles {
		results := s.InRole(role)
		lines = append(lines, fmt.Sprintf("as %s: %s: %v", name, formatCounts(results), independentEstimate(results)))
	}
	lines = append(lines, fmt.Sprintf("ignoring the pairing: %v", independentEstimate(s.Results)))
	return strings.Join(lines, "\n")
}

func formatCounts(results []Result) string {
	var counts [Win + 1]int
	for _, result := range results {
		counts[result]++
	}
	return fmt.Sprintf("%d won, %d drawn, %d lost", counts[Win], counts[Draw], counts[Loss])
}
