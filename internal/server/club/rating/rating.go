// Package rating rates players by Weng and Lin's Bradley-Terry method ("A Bayesian Approximation
// Method for Online Ranking", 2011), in which a side's skill is the sum of its players'.
package rating

import "math"

// The paper's constants, and the uncertainty that OpenSkill adds before each game so that a rating never sets hard.
const (
	firstMean, firstDeviation = 25.0, 25.0 / 3
	luck                      = 25.0 / 6
	leastShrink               = 0.0001
	drift                     = 25.0 / 300
)

// A Skill is a normal belief about how well somebody plays.
type Skill struct{ Mean, Deviation float64 }

// New returns the skill of somebody who has not played.
func New() Skill { return Skill{firstMean, firstDeviation} }

// Rating returns the mean on a scale like Elo's, from 1500.
func (s Skill) Rating() int { return 1500 + int(math.Round(30*(s.Mean-firstMean))) }

// Unsure reports whether the rating may well be more than 300 out.
func (s Skill) Unsure() bool { return s.Deviation > 5 }

// A Player is a skill, and how a game went for it.
type Player struct {
	Skill
	Side  int     // 0 or 1
	Score float64 // 1 for a win, a half for a draw. One who fled has 0, whatever their side has
}

// After returns each player's skill after a game.
func After(players []Player) []Skill { return after(players, drift) }

func after(players []Player, drift float64) []Skill {
	var means, variances [2]float64
	for _, p := range players {
		means[p.Side] += p.Mean
		variances[p.Side] += p.Deviation*p.Deviation + drift*drift
	}
	spread := math.Sqrt(variances[0] + variances[1] + 2*luck*luck)
	skills := make([]Skill, len(players))
	for i, p := range players {
		variance := p.Deviation*p.Deviation + drift*drift
		expected := 1 / (1 + math.Exp((means[1-p.Side]-means[p.Side])/spread))
		shrink := math.Sqrt(variances[p.Side]) / spread * variance / (spread * spread) * expected * (1 - expected)
		skills[i] = Skill{p.Mean + variance/spread*(p.Score-expected), math.Sqrt(variance * max(1-shrink, leastShrink))}
	}
	return skills
}
