package bot

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"jadewar/fourstate"
)

// A choice is a move and what it is expected to gain.
type choice struct {
	move  fourstate.Move
	score float64
}

func rank(choices []choice) {
	slices.SortStableFunc(choices, func(a, b choice) int { return cmp.Compare(b.score, a.score) })
}

// judge scores some legal moves as a player of some skill would, and returns the best first.
func (f *front) judge(legal []fourstate.Move, skill skill, rng *rand.Rand) []choice {
	var danger float64
	var menace [fourstate.Points]float64
	if skill.guards {
		danger, menace = f.danger(&f.position)
	}
	plan := f.planMarch(&menace)
	var perils [fourstate.Points]float64
	for p := range f.friends.All {
		perils[p] = f.peril(&f.position, f.on[p], p)
	}
	choices := make([]choice, len(legal))
	for i, m := range legal {
		safety := times(skill.care*caution*f.patience, f.safety(m, &perils))
		choices[i] = choice{m, f.progress(m, plan) + f.manner(m) + safety + times(skill.whim, rng.Float64())}
	}
	rank(choices)
	if !skill.guards {
		return choices
	}
	if danger < alarm {
		choices = choices[:min(len(choices), shortList)]
	}
	for i, c := range choices {
		choices[i].score += times(vigilance, danger-f.expect(c.move, func(after *position) float64 {
			left, _ := f.danger(after)
			return left
		}))
	}
	rank(choices)
	return choices
}

// expect returns the mean of a measure over the positions that a move may lead to.
func (f *front) expect(m fourstate.Move, measure func(after *position) float64) (mean float64) {
	mover, foe := f.on[m.From], f.on[m.To]
	chances := [fourstate.Both + 1]float64{fourstate.Moves: 1}
	if foe != nil {
		chances = foe.outcomes[mover.kind]
	}
	for outcome, chance := range chances {
		if chance > 0 {
			f.trial = f.position
			f.play(&f.trial, m, fourstate.Outcome(outcome))
			mean += times(chance, measure(&f.trial))
		}
	}
	return mean
}

// safety returns how much less the side's pieces are exposed after a move.
func (f *front) safety(m fourstate.Move, perils *[fourstate.Points]float64) (before float64) {
	occupied := f.occupied().Without(m.From)
	touched := f.reach(m.From, occupied).Or(f.reach(m.To, occupied)).With(m.From).With(m.To)
	for p := range touched.And(f.friends).All {
		before += perils[p]
	}
	return before - f.expect(m, func(after *position) float64 { return f.exposure(after, touched) })
}

// progress returns what a move wins at once, and how much nearer it brings what can be won.
func (f *front) progress(m fourstate.Move, plan *march) float64 {
	k := f.on[m.From].kind
	pull := &plan.lures[k].pull
	score := times(makeWay, plan.inTheWay[m.From]) - f.post(k, m.From)
	switch foe := f.on[m.To]; {
	case foe != nil:
		onward := foe.outcomes[k][fourstate.Wins] * pull[m.To]
		return score + f.spoils(k, foe) + times(pressOn, onward) - times(leaveGoal, pull[m.From])
	case m.To.Terrain() == fourstate.BaseDepot:
		return score - f.worth[f.me][k] - topWorth
	}
	return score + f.post(k, m.To) + times(drive, pull[m.To]-pull[m.From]) - times(makeWay, plan.inTheWay[m.To])
}

// post returns what it is worth for a piece merely to hold p.
func (f *front) post(k kind, p point) float64 {
	if p.Terrain() != fourstate.SafeDepot {
		return 0
	}
	worth := foreignDepot
	if p.Field() == int(f.me) {
		worth = homeDepot
		if k == fourstate.Bomb {
			worth += bombDepot
		}
	}
	return worth * f.patience * (1 - max(f.lead, 0))
}

// manner returns the cost of what a move gives away, or of its being a shuffle.
func (f *front) manner(m fourstate.Move) (score float64) {
	u := f.on[m.From]
	if u.career.Moves == 0 {
		score -= times(bluffWorth*u.repute[fourstate.Mine], f.patience)
	}
	if f.on[m.To] != nil {
		return score
	}
	if !u.career.Turned && !f.reach(m.From, f.occupied()).Has(m.To) {
		score -= disguiseWorth
	}
	if last := f.History.Latest(f.me).Route; len(last) > 0 && last[0] == m.To && last[len(last)-1] == m.From {
		score -= retraceCost
	}
	return score - times(wearCost, float64(min(u.career.Moves, wearMoves)))
}
