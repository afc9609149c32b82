// Package rating rates players with the Bradley-Terry model of Weng and Lin ("A Bayesian Approximation Method for
// Online Ranking", 2011). The skill of a side is the sum of its players' skills. Start reading at [Update].
package rating

import "math"

// These are the parameters of the method. All but tau have the names and the values that the paper gives them.
const (
	initialMean      = 25.0
	initialDeviation = 25.0 / 3
	// beta is the standard deviation of a side's performance in one game.
	beta = 25.0 / 6
	// kappa is the smallest factor by which one game may multiply a variance. It keeps the variance positive.
	kappa = 0.0001
	// tau is the uncertainty that is added before each game, as in OpenSkill, so that a rating can always change.
	tau = 25.0 / 300
)

// These convert a skill to the rating that members see.
const (
	initialRating = 1500
	pointsPerUnit = 30
	// provisionalDeviation is 150 rating points, so two standard deviations are 300.
	provisionalDeviation = 5
)

// A Skill is an estimate of how well somebody plays, as the mean and standard deviation of a normal distribution.
type Skill struct{ Mean, Deviation float64 }

// New returns the skill of somebody who has not played.
func New() Skill { return Skill{Mean: initialMean, Deviation: initialDeviation} }

// Fixed returns a skill that has the given rating and no uncertainty.
func Fixed(rating int) Skill {
	return Skill{Mean: initialMean + float64(rating-initialRating)/pointsPerUnit}
}

// Rating returns the mean on a scale like Elo's, on which a newcomer has 1500.
func (s Skill) Rating() int {
	return initialRating + int(math.Round(pointsPerUnit*(s.Mean-initialMean)))
}

// IsProvisional reports whether the rating is still so uncertain that it could be wrong by more than 300 points.
func (s Skill) IsProvisional() bool { return s.Deviation > provisionalDeviation }

// A Player is somebody's skill before a game, together with their result in it.
type Player struct {
	Skill
	Side int // 0 or 1
	// Score is 1 for a win, 0.5 for a draw and 0 for a loss. A player who left the game has 0, even if their side won.
	Score float64
}

// Update returns each player's skill after a game.
func Update(players []Player) []Skill { return update(players, tau) }

// update is Algorithm 1 of the paper, for two sides. Tests call it with a tau of 0.
func update(players []Player, tau float64) []Skill {
	var sideMeans, sideVariances [2]float64
	for _, p := range players {
		sideMeans[p.Side] += p.Mean
		sideVariances[p.Side] += p.Deviation*p.Deviation + tau*tau
	}
	// c is the standard deviation of the difference between the two sides' performances.
	c := math.Sqrt(sideVariances[0] + sideVariances[1] + 2*beta*beta)
	skills := make([]Skill, len(players))
	for i, p := range players {
		variance := p.Deviation*p.Deviation + tau*tau
		expectedScore := 1 / (1 + math.Exp((sideMeans[1-p.Side]-sideMeans[p.Side])/c))
		gamma := math.Sqrt(sideVariances[p.Side]) / c
		varianceReduction := gamma * variance / (c * c) * expectedScore * (1 - expectedScore)
		skills[i] = Skill{
			Mean:      p.Mean + variance/c*(p.Score-expectedScore),
			Deviation: math.Sqrt(variance * max(1-varianceReduction, kappa)),
		}
	}
	return skills
}
