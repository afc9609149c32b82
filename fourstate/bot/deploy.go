package bot

import "jadewar/fourstate"

const (
	// candidateLayouts is small so that the chosen layouts stay varied, and therefore hard to guess.
	candidateLayouts = 40
	// trialWars is the number of sets of other armies against which each candidate is evaluated.
	trialWars = 4
)

// Deploy returns a layout that the rules allow, and a different one on each call. It draws several layouts that
// resemble those of real players, and returns the one that the value net rates highest.
func (p *Player) Deploy(rules fourstate.Rules) (best fourstate.Layout) {
	rules.First = 0
	randomLayout := func() fourstate.Layout { return rules.Fill(fourstate.Layout{}, p.layoutRNG) }
	// Each candidate is tried at seat 0, against the same random armies at the other seats.
	var trials [trialWars][4]fourstate.Layout
	for i := range trials {
		trials[i] = [4]fourstate.Layout{1: randomLayout(), 2: randomLayout(), 3: randomLayout()}
	}
	evaluator := newEvaluator()
	bestValue := int32(-1)
	for range candidateLayouts {
		layout := randomLayout()
		var value int32
		for _, layouts := range trials {
			layouts[0] = layout
			value += evaluator.EvaluateLayouts(rules, layouts).ExpectedScore()
		}
		if value > bestValue {
			best, bestValue = layout, value
		}
	}
	return best
}
