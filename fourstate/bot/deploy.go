package bot

import "jadewar/fourstate"

const (
	draftsCompared = 40 // few, so that the layouts stay hard to guess
	trialWars      = 4
)

// Deploy returns a layout that the rules allow, and another at every call. It draws some
// as real players would, and keeps the one with the best chances.
func (p *Player) Deploy(rules fourstate.Rules) (best fourstate.Layout) {
	rules.First = 0
	draw := func() fourstate.Layout { return rules.Fill(fourstate.Layout{}, p.deploying) }
	var wars [trialWars][4]fourstate.Layout
	for i := range wars {
		wars[i] = [4]fourstate.Layout{1: draw(), 2: draw(), 3: draw()}
	}
	mind, top := newMind(), int32(-1)
	for range draftsCompared {
		var score int32
		draft := draw()
		for _, layouts := range wars {
			layouts[0] = draft
			score += mind.Prospects(rules, layouts).Score()
		}
		if score > top {
			best, top = draft, score
		}
	}
	return best
}
