package bot

import "jadewar/fourstate"

// cover returns the chance that one of the friends on some points could kill an enemy of kind k.
func (pos *position) cover(friends points, k kind) (chance float64) {
	for p := range friends.all {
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
	var worst, total float64
	for q := range reach.and(pos.foes).all {
		foe := pos.on[q]
		if foe.mobile == 0 {
			continue
		}
		var loss float64
		for _, k := range movers {
			if gain := u.yields[k]; foe.odds[k] > 0 && gain > 0 {
				revenge := u.outcomes[k][fourstate.Wins] * pos.cover(reach.and(pos.friends), k) * f.worth[foe.seat][k]
				loss += foe.odds[k] * u.tempts[k] * max(gain-revengeShare*revenge, 0)
			} else {
				loss += foe.odds[k] * u.tempts[k] * baitShare * gain
			}
		}
		if foe.career.Moves == 0 {
			loss *= sleeperShare
		}
		worst, total = max(worst, loss), total+loss
	}
	loss := worst + secondThreat*(total-worst)
	if u.seat != f.me {
		return allyShare * loss
	}
	return loss
}

// exposure adds up the peril of the friends that stand on some points.
func (f *front) exposure(pos *position, where points) (sum float64) {
	for p := range where.and(pos.friends).all {
		sum += f.peril(pos, pos.on[p], p)
	}
	return sum
}
