package model

import (
	"jadewar/fourstate"
	"jadewar/fourstate/bot/internal/nn"
)

// armyRows is what the value net is told of each army, with every rank known.
var armyRows = func() (r struct {
	nn.Schema
	ruleRows
	beaten, exposed, size, strength, lead, outranked, shown       nn.Block
	place, count, famous, attacked, hanging, near, raid, top, foe nn.Grid
},
) {
	s := &r.Schema
	r.ruleRows = newRuleRows(s)
	r.beaten, r.exposed, r.size, r.strength = s.Block(8), s.Block(kindCount), s.Block(countSteps), s.Block(2)
	r.lead, r.outranked, r.shown = s.Block(gainSteps), s.Block(6), s.Block(2)
	r.place, r.count, r.famous = s.Grid(classes, places), s.Grid(kindCount, 4), s.Grid(kindCount, 2)
	r.attacked, r.hanging = s.Grid(2*kindCount, kindCount), s.Grid(4, gainSteps)
	r.near, r.raid = s.Grid(3*kindCount, nearby+1), s.Grid(2*(far+1), 4)
	r.top, r.foe = s.Grid(10, 10), s.Grid(classes, Slots)
	return r
}()

// nearby is how far from an army's COLOURS the value net is told of every piece that can move.
const nearby = 5

// A census counts the armies of a world.
type census struct {
	counts        [4]fourstate.Army
	strength      [4]int32
	top           [4]kind
	right         [4]bool
	mines, mobile points
}

func (w *World) kindAt(p point) kind { return w.ranks[w.on[p]] }

func (w *World) census() (c census) {
	for s := range seat(4) {
		c.right[s] = w.ranks[s.Home(rightBase)] == fourstate.Colours
		for p := range w.held[s].All {
			k := w.kindAt(p)
			switch {
			case k == fourstate.Mine:
				c.mines = c.mines.With(p)
			case k == fourstate.Colours, w.rules.Modern && w.bases.Has(p):
				continue
			default:
				c.mobile, c.strength[s] = c.mobile.With(p), c.strength[s]+worth[k]
				if k <= fourstate.Marshal {
					c.top[s] = max(c.top[s], k)
				}
			}
			c.counts[s][k]++
		}
	}
	return c
}

// describe makes the world a case for the value net, with the armies in the order of play from the seat on turn.
func (w *World) describe(in *nn.Input) {
	in.Reset()
	c := w.census()
	for _, s := range w.roles(w.War.Turn()) {
		if w.Fights(s) {
			w.describeArmy(in, &c, s)
			w.describePieces(in, &c, s)
			w.describeRaid(in, &c, s)
		} else {
			in.Pick(armyRows.beaten, 7)
		}
		in.End(0, 0)
	}
	in.Judge(1)
}

func (w *World) describeArmy(in *nn.Input, c *census, s seat) {
	r, seats := &armyRows, w.roles(s)
	next, friend, last := seats[nextEnemy], seats[ally], seats[lastEnemy]
	r.describe(in, &w.Board)
	in.Pick(r.beaten, one(!w.Fights(next))+one(!w.Fights(last))*2+one(!w.Fights(friend))*4)
	in.Pick(r.size, countStep(w.held[s].And(c.mobile).Len()))
	in.Pick(r.shown, one(w.shown[s]))
	in.Weigh(r.strength, 0, min(c.strength[s]*40, nn.Certain))
	ours, theirs := c.strength[s]+c.strength[friend], c.strength[next]+c.strength[last]
	lead := 100 * (ours - theirs) / (ours + theirs + 1)
	in.Pick(r.lead, gainStep(lead))
	in.Weigh(r.strength, 1, lead*(nn.Certain/100))
	in.Cross(r.top, int(c.top[s]), int(max(c.top[next], c.top[last])))
	outranked := 0
	for k := fourstate.Sapper; k < fourstate.Colours; k++ {
		in.Cross(r.count, int(k), c.counts[s][k])
		if k >= c.top[s] && k <= fourstate.Marshal {
			outranked += c.counts[next][k] + c.counts[last][k]
		}
	}
	in.Pick(r.outranked, outranked)
}

// movesFirst reports whether a moves before b.
func (w *World) movesFirst(a, b seat) bool { return (a-w.War.Turn())&3 < (b-w.War.Turn())&3 }

func (w *World) describePieces(in *nn.Input, c *census, s seat) {
	r, seats, frame := &armyRows, w.roles(s), w.frame(s, c.right)
	friends, enemies := w.sides(s)
	for p := range w.held[s].All {
		id, k := w.on[p], w.kindAt(p)
		in.Cross(r.place, class[k], frame.place(p))
		if story := &w.stories[id]; story.wins() > 0 || story.turned {
			in.Cross(r.famous, int(k), story.wins()/2)
		}
		if k >= fourstate.MajorGeneral {
			var known int16
			for _, enemy := range [...]seat{seats[nextEnemy], seats[lastEnemy]} {
				known = max(known, w.beliefs[enemy].odds[id][k]*int16(one(w.Fights(enemy))))
			}
			in.Weigh(r.exposed, int(k), int32(known))
		}
		if w.safe.Has(p) {
			continue
		}
		for q := range w.sees[p].And(enemies).And(c.mobile).All {
			attacker, first := w.kindAt(q), one(w.movesFirst(seat(w.on[q].Field()), s))
			in.Cross(r.attacked, first*kindCount+int(k), int(attacker))
			if w.rules.Fight(attacker, k) == fourstate.Wins {
				avenged := 0
				for friend := range w.seesPast(p, q).And(friends).And(c.mobile).All {
					avenged |= one(w.kindAt(friend) >= attacker)
				}
				in.Cross(r.hanging, 2*first+avenged, gainStep(worth[k]-int32(avenged)*worth[attacker]))
			}
		}
	}
	for p := range w.fields[s].And(enemies).All {
		in.Cross(r.foe, class[w.kindAt(p)], frame.place(p))
	}
}

func (w *World) describeRaid(in *nn.Input, c *census, s seat) {
	r, colours := &armyRows, s.Home(leftBase)
	if c.right[s] {
		colours = s.Home(rightBase)
	}
	friends, enemies := w.sides(s)
	var d distances
	w.measureRaid(&d, points{}.With(colours), enemies, c.mines)
	for p := range c.mobile.All {
		if d[p] <= nearby {
			in.Cross(r.near, (one(friends.Has(p))+one(w.held[s].Has(p)))*kindCount+int(w.kindAt(p)), int(d[p]))
		}
	}
	raider, steps := w.nearest(&d, enemies.And(c.mobile))
	if raider == nobody {
		return
	}
	// The raider can be stopped now by an attack, or later by a guard that is as near the COLOURS as it is.
	at, stopped := w.stories[raider].at, 0
	for p := range friends.And(c.mobile).All {
		if w.kindAt(p) >= w.ranks[raider] || w.ranks[raider] == fourstate.Bomb {
			stopped |= 2*one(w.sees[at].Has(p) && !w.safe.Has(at)) + one(int(d[p]) <= steps)
		}
	}
	in.Cross(r.raid, 2*steps+one(w.movesFirst(seat(raider.Field()), s)), stopped)
}
