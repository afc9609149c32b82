package bot

import "jadewar/fourstate"

// cover returns the chance that one of the friends on some points could kill an enemy of kind k.
func (pos *position) cover(friends points, k kind) (chance float64) {
	for p := range friends.All {
		chance = max(chance, pos.on[p].kills[k])
	}
	return chance
}

// peril returns what a friend on p is expected to cost its side before the bot moves again.
func (f *front) peril(pos *position, u *unit, p point) float64 {
	if p.Terrain() != fourstate.Depot {
		return 0
	}
	reach := f.reach(p, pos.occupied())
	foes := reach.And(pos.foes)
	if foes.Empty() {
		return 0
	}
	var losses byKind
	worth := &f.worth[pos.on[foes.First()].seat]
	for _, k := range movers {
		loss := baitShare * u.yields[k]
		if loss > 0 {
			revenge := u.outcomes[k][fourstate.Wins] * pos.cover(reach.And(pos.friends), k) * worth[k]
			loss = max(u.yields[k]-times(revengeShare, revenge), 0)
		}
		losses[k] = u.tempts[k] * loss
	}
	var worst, total float64
	for q := range foes.All {
		foe := pos.on[q]
		if foe.mobile == 0 {
			continue
		}
		loss := foe.odds.dot(&losses)
		if foe.career.Moves == 0 {
			loss *= sleeperShare
		}
		worst, total = max(worst, loss), total+loss
	}
	loss := worst + times(secondThreat, total-worst)
	if u.seat != f.me {
		return allyShare * loss
	}
	return loss
}

// exposure adds up the peril of the friends that stand on some points.
func (f *front) exposure(pos *position, where points) (sum float64) {
	for p := range where.And(pos.friends).All {
		sum += f.peril(pos, pos.on[p], p)
	}
	return sum
}
