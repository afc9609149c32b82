package bot

import (
	"sync"

	"jadewar/fourstate"
)

const slots = len(fourstate.Layout{})

// A belief gives the odds of what each piece is, living or dead, by seat and slot of deployment.
type belief [4][slots]byKind

func (b *belief) of(home point) *byKind { return &b[home.Field()][home.Slot()] }

// habits are real players' habits of deploying, blurred because not everyone has them.
var habits = sync.OnceValue(func() (all [slots]byKind) {
	var rules fourstate.Rules
	for slot := range all {
		for k, count := range rules.Army() {
			all[slot][k] = float64(rules.Habit(kind(k), slot) + count*habitBlur)
		}
	}
	return all
})

// believe weighs what can be deduced by habit, by how each piece has behaved, and by the pieces left.
func believe(s Situation) *belief {
	rules, known, usual := s.View.Rules(), fourstate.Deduce(s.View, s.History, s.Layouts), habits()
	var prior belief
	for _, seat := range rules.Seats() {
		for slot := range slots {
			odds, possible := &prior[seat][slot], known.Deployed(seat, slot)
			for k := range odds {
				if possible.Has(kind(k)) {
					odds[k] = usual[slot][k]
				}
			}
			odds.normalise()
		}
	}
	b := prior
	for p := range point(fourstate.Points) {
		career, found := s.History.Career(p)
		if !found {
			continue
		}
		odds := b.of(career.Home)
		for _, fight := range career.Fights {
			weighFight(odds, prior.of(fight.Against), fight, rules)
		}
		weighManner(odds, career, p)
		for base := range theAtlas().beside[career.Home].All {
			if base.Terrain() == fourstate.BaseDepot {
				odds[fourstate.Mine] *= 1 + times(mineByColours, prior.of(base)[fourstate.Colours])
			}
		}
	}
	for _, seat := range rules.Seats() {
		fitArmy(&b[seat], rules.Army())
	}
	return &b
}

// weighManner favours the kinds that would most often have travelled as this piece has, to p.
func weighManner(odds *byKind, career fourstate.Career, p point) {
	daring := min(float64(career.Moves)/tellingMoves, 1)
	if p.Field() != career.Home.Field() {
		daring += daringAbroad
	}
	for k := fourstate.Lieutenant; k <= fourstate.Marshal; k++ {
		odds[k] *= 1 + bigDares*daring*bookWorth[k]/topWorth
	}
}

// weighFight favours the kinds that would most often have come through a fight as this piece did.
func weighFight(odds, other *byKind, fight fourstate.Encounter, rules fourstate.Rules) {
	for k := range kind(len(odds)) {
		if odds[k] == 0 {
			continue
		}
		likelihood := unlikely
		for j := range kind(len(other)) {
			if fight.Attacked && rules.Fight(k, j) == fourstate.Wins || !fight.Attacked && rules.Fight(j, k) == fourstate.Loses {
				likelihood += other[j]
			}
		}
		odds[k] *= likelihood
	}
	odds.normalise()
}

// fitArmy scales the odds until each kind is expected about as often as the army holds it.
func fitArmy(pieces *[slots]byKind, army fourstate.Army) {
	for range fittingRounds {
		var scale byKind
		for slot := range pieces {
			scale.add(&pieces[slot])
		}
		for k, expected := range scale {
			scale[k] = float64(army[k]) / max(expected, unlikely)
		}
		for slot := range pieces {
			for k := range scale {
				pieces[slot][k] *= scale[k]
			}
			pieces[slot].normalise()
		}
	}
}

// asEnemySees returns the situation without the ranks that only the viewer's side knows.
func asEnemySees(s Situation) Situation {
	rules := s.View.Rules()
	if rules.House.Open {
		return s
	}
	seen := fourstate.Sighting{Rules: rules, Viewer: fourstate.Onlooker}
	for p := range point(fourstate.Points) {
		seen.Pieces[p] = s.View.At(p)
		if seen.Pieces[p].Kind != fourstate.None {
			seen.Pieces[p].Kind = fourstate.Hidden
		}
	}
	return Situation{View: seen.View(), History: s.History}
}
