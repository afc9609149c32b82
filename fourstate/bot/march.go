package bot

import "jadewar/fourstate"

// A march is where the bot's pieces should be going.
type march struct {
	lures [fourstate.Hidden]*lure
	// inTheWay holds what the pieces behind would gain if the one on a point stood aside.
	inTheWay [fourstate.Points]float64
}

// planMarch finds each piece's best goal. An enemy's menace, by point, adds to the price on its head.
func (f *front) planMarch(menace *[fourstate.Points]float64) *march {
	m := new(march)
	for p := range f.friends.All {
		u := f.on[p]
		if u.seat != f.me || u.mobile == 0 {
			continue
		}
		if m.lures[u.kind] == nil {
			m.lures[u.kind] = f.lureFor(u, menace)
		}
		l := m.lures[u.kind]
		if next := l.toward[p]; l.reached.Has(p) && f.friends.Has(next) {
			m.inTheWay[next] = max(m.inTheWay[next], l.pull[p])
		}
	}
	return m
}

func (f *front) lureFor(u *unit, menace *[fourstate.Points]float64) *lure {
	l, k := &lure{queue: make([]stop, 0, queueRoom)}, u.kind
	pos := &f.position
	var toll [fourstate.Points]float64
	for p := range pos.foes.All {
		foe := pos.on[p]
		wins := foe.outcomes[k][fourstate.Wins]
		prize := f.spoils(k, foe) + times(huntShare*menace[p], 1-foe.outcomes[k][fourstate.Loses])
		if wins > 0 {
			prize -= times(wins*caution*f.patience, f.peril(pos, u, p))
		}
		toll[p] = max(-prize, 0)
		if p.Terrain() == fourstate.SafeDepot {
			prize *= siegeShare
		} else if foe.career.Moves > 0 {
			prize *= chaseShare
		}
		if prize > 0 {
			l.aim(p, prize)
		}
	}
	f.spread(l, way{kind: k, occupied: pos.occupied(), keep: f.foresight, faintest: faintestGoal,
		through: func(p point, pull float64) float64 {
			switch there := pos.on[p]; {
			case there == nil:
				return pull - min(wayCaution*f.patience*max(f.peril(pos, u, p), 0), pull*dearestWay)
			case there.seat == f.me:
				return pull * there.mobile * pastOwn
			case there.friend:
				return pull * there.mobile * pastAlly
			case p.Terrain() == fourstate.SafeDepot:
				return 0
			default:
				return times(pull, there.outcomes[k][fourstate.Wins]) - times(tollShare, toll[p])
			}
		}})
	return l
}
