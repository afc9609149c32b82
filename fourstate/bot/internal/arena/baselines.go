package arena

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"jadewar/fourstate"
	"jadewar/fourstate/bot"
)

var links = sync.OnceValue(func() (all [fourstate.Points][]fourstate.Link) {
	for p := range all {
		all[p] = fourstate.Point(p).Links()
	}
	return all
})

const far = 50

// distances counts the steps from each point to the nearest goal, by way of open points.
func distances(goal, open func(fourstate.Point) bool) (steps [fourstate.Points]int) {
	var queue []fourstate.Point
	for p := range fourstate.Point(fourstate.Points) {
		steps[p] = far
		if goal(p) {
			steps[p], queue = 0, append(queue, p)
		}
	}
	for ways := links(); len(queue) > 0; queue = queue[1:] {
		for _, link := range ways[queue[0]] {
			if steps[link.To] == far {
				steps[link.To] = steps[queue[0]] + 1
				if open(link.To) {
					queue = append(queue, link.To)
				}
			}
		}
	}
	return steps
}

func hostile(v *fourstate.View, p fourstate.Point) bool {
	return v.At(p).Kind != fourstate.None && !v.Rules().Allied(v.Viewer(), v.At(p).Seat)
}

// best returns the legal move with the highest score, and draws lots among equals.
func best(v *fourstate.View, rng *rand.Rand, score func(fourstate.Move) int) (choice fourstate.Move) {
	top := math.Inf(-1)
	for _, m := range v.Legal() {
		if s := float64(score(m)) + rng.Float64(); s > top {
			choice, top = m, s
		}
	}
	return choice
}

// Random makes any legal move.
func Random(rng *rand.Rand) Mover {
	return func(s bot.Situation) (fourstate.Move, error) {
		return best(s.View, rng, func(fourstate.Move) int { return 0 }), nil
	}
}

// Greedy attacks whenever it can, and else advances on the nearest enemy.
func Greedy(rng *rand.Rand) Mover {
	return func(s bot.Situation) (fourstate.Move, error) {
		v := s.View
		steps := distances(
			func(p fourstate.Point) bool { return hostile(v, p) && p.Terrain() != fourstate.SafeDepot },
			func(p fourstate.Point) bool { return v.At(p).Kind == fourstate.None })
		return best(v, rng, func(m fourstate.Move) int { return -steps[m.To] }), nil
	}
}

// Scores of the rule-based player's moves.
const (
	takeColours = 1000
	saveColours = 300
	sureKill    = 120
	rightTool   = 100
	fairFight   = 3
	probe       = 1
	shelter     = 3
	folly       = -200
)

// RuleBased marches its big pieces on the base-depots, remembers what beat it,
// sends SAPPERs at likely MINEs and BOMBs at big pieces, and turns on intruders.
func RuleBased(rng *rand.Rand) Mover {
	return func(s bot.Situation) (fourstate.Move, error) {
		r := ruleBook{Situation: s}
		known := fourstate.Deduce(s.View, s.History, s.Layouts)
		for p := range fourstate.Point(fourstate.Points) {
			if hostile(s.View, p) {
				r.foes[p] = known.Possible(p).List()
			}
		}
		return best(s.View, rng, r.score), nil
	}
}

type ruleBook struct {
	bot.Situation
	foes  [fourstate.Points][]fourstate.Kind // what each enemy can be
	steps [fourstate.Hidden]*[fourstate.Points]int
}

func (r *ruleBook) score(m fourstate.Move) int {
	k := r.View.At(m.From).Kind
	if r.foes[m.To] == nil && m.To.Terrain() == fourstate.BaseDepot {
		return folly
	}
	steps := r.march(k)
	urge := int(k)
	if k == fourstate.Sapper || k == fourstate.Bomb {
		urge = int(fourstate.Marshal)
	}
	score := urge * min(max(steps[m.From]-steps[m.To], -2), 2)
	if score > 0 {
		score += 3 * max(10-steps[m.To], 0)
	}
	if r.foes[m.To] != nil {
		return r.attack(k, m.To) + max(score, 0)
	}
	if m.To.Terrain() == fourstate.SafeDepot && m.From.Terrain() != fourstate.SafeDepot {
		score += shelter
	}
	return score
}

func inBackRows(p fourstate.Point) bool {
	_, row, _ := p.Coords()
	return row >= fourstate.FieldRows-2
}

// attack scores an attack on p by a piece of kind k.
func (r *ruleBook) attack(k fourstate.Kind, p fourstate.Point) int {
	kinds := r.foes[p]
	career, _ := r.History.Career(p)
	likelyMine := slices.Contains(kinds, fourstate.Mine) && (len(career.Fights) > 0 || len(kinds) == 1)
	wins := 0
	for _, foe := range kinds {
		if r.View.Rules().Fight(k, foe) == fourstate.Wins {
			wins++
		}
	}
	switch {
	case slices.Contains(kinds, fourstate.Colours):
		return takeColours
	case p.Terrain() == fourstate.BaseDepot:
		return folly
	case r.intrudes(p) && inBackRows(p) && (wins > 0 || k == fourstate.Bomb):
		return saveColours + int(k)
	case k == fourstate.Sapper && likelyMine, k == fourstate.Bomb && !likelyMine && kinds[0] >= fourstate.Brigadier:
		return rightTool
	case k == fourstate.Sapper && slices.Contains(kinds, fourstate.Mine):
		return probe
	case k == fourstate.Sapper, k == fourstate.Bomb, likelyMine, wins == 0:
		return folly
	case wins == len(kinds):
		return sureKill
	case r.intrudes(p) && (2*wins >= len(kinds) || len(career.Fights) == 0):
		return rightTool + int(k)
	case 3*wins >= 2*len(kinds):
		return fairFight + int(k)
	case len(career.Fights) == 0 && k > fourstate.Colonel:
		return probe
	}
	return folly
}

func (r *ruleBook) intrudes(p fourstate.Point) bool {
	return r.View.Rules().Allied(r.View.Viewer(), fourstate.Seat(p.Field()))
}

// march returns the steps to the goals of a kind: its own prey, or else any enemy that it dares attack.
func (r *ruleBook) march(k fourstate.Kind) *[fourstate.Points]int {
	if r.steps[k] != nil {
		return r.steps[k]
	}
	offers := func(least int) func(fourstate.Point) bool {
		return func(p fourstate.Point) bool {
			return r.foes[p] != nil && p.Terrain() != fourstate.SafeDepot && r.attack(k, p) >= least
		}
	}
	dares := offers(probe)
	open := func(p fourstate.Point) bool {
		return p.Terrain() != fourstate.BaseDepot && !r.View.Rules().Closed(p) && (r.View.At(p).Kind == fourstate.None || dares(p))
	}
	steps, nearest := distances(offers(rightTool), open), distances(dares, open)
	for p := range steps {
		if steps[p] == far {
			steps[p] = nearest[p]
		}
	}
	r.steps[k] = &steps
	return &steps
}
