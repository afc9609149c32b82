package bot

import "jadewar/fourstate"

// Deploy returns a layout that the rules allow, and a different one on each call. The layout resembles those of real
// players. Hard also improves it with the value net.
func (p *Player) Deploy(rules fourstate.Rules) fourstate.Layout {
	if p.style.choosesLayout {
		return newEvaluator().ChooseLayout(rules, p.layoutRNG)
	}
	return rules.Fill(fourstate.Layout{}, p.layoutRNG)
}
