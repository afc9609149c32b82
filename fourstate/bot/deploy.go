package bot

import "jadewar/fourstate"

// draftsCompared is small so that the layouts stay hard to guess.
const draftsCompared = 12

// Deploy returns a layout that the rules allow, and another at every call.
func (p *Player) Deploy(rules fourstate.Rules) fourstate.Layout {
	var best fourstate.Layout
	for i := range draftsCompared {
		if l := rules.Fill(fourstate.Layout{}, p.deploying); i == 0 || soundness(l) > soundness(best) {
			best = l
		}
	}
	return best
}

// What counts for and against a layout, in hundredths of a MARSHAL.
const (
	mineAtColours = 25
	bombInFront   = -40
	sapperInFront = -8
	buriedShare   = -0.5 // of a piece's worth, in the back row
	baseShare     = -2   // more, on a base-depot
)

func soundness(l fourstate.Layout) (score float64) {
	for slot, k := range l {
		p := point(slot)
		switch _, row, _ := p.Coords(); {
		case k == fourstate.Colours:
			for q := range theAtlas().beside[p].All {
				if l[q] == fourstate.Mine {
					score += mineAtColours
				}
			}
		case row == 0 && k == fourstate.Bomb:
			score += bombInFront
		case row == 0 && k == fourstate.Sapper:
			score += sapperInFront
		case p.Terrain() == fourstate.BaseDepot:
			score += times(baseShare, bookWorth[k])
		case row == fourstate.FieldRows-1:
			score += times(buriedShare, bookWorth[k])
		}
	}
	return score
}
