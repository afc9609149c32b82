package bot

import "jadewar/fourstate"

// raiders sorts the kinds into bands that get through a defence in much the same
// way. The last of each band stands for it.
var raiders = [][]kind{
	{fourstate.Sapper},
	{fourstate.Lieutenant, fourstate.Captain, fourstate.Bomb, fourstate.Major},
	{fourstate.Colonel, fourstate.Brigadier},
	{fourstate.MajorGeneral},
	{fourstate.General},
	{fourstate.Marshal},
}

// danger returns how much the enemy's nearness to the COLOURS of the bot's side
// is expected to cost, and each enemy's part in that.
func (f *front) danger(pos *position) (total float64, menace [fourstate.Points]float64) {
	var room [queueRoom]stop
	for _, band := range raiders {
		k, l := band[len(band)-1], lure{queue: room[:0]}
		for p := range pos.friends.All {
			if u := pos.on[p]; u.odds[fourstate.Colours] > 0 {
				l.aim(p, f.stake(u))
			}
		}
		f.spread(&l, way{kind: k, occupied: pos.occupied(), keep: raidKeep, faintest: faintestRaid,
			through: func(p point, pull float64) float64 { return f.raid(pos, k, p, pull) }})
		for p := range l.reached.And(pos.foes).All {
			foe := pos.on[p]
			for _, k := range band {
				menace[p] += foe.odds[k] * l.pull[p] / raidKeep
			}
		}
	}
	var worst float64
	for p := range pos.foes.All {
		if foe := pos.on[p]; foe.career.Moves == 0 {
			menace[p] *= sleeperShare * foe.mobile
		}
		worst, total = max(worst, menace[p]), total+menace[p]
	}
	return worst + times(secondRaider, total-worst), menace
}

// stake returns what the side expects to lose if a friend on a base-depot is taken.
func (f *front) stake(u *unit) float64 {
	stake := u.odds[fourstate.Colours] * f.worth[u.seat][fourstate.Colours]
	if u.seat != f.me {
		return allyColours * stake
	}
	return stake
}

// raid returns what is left of pull for an enemy of kind k that must first move onto p and live.
func (f *front) raid(pos *position, k kind, p point, pull float64) float64 {
	switch there := pos.on[p]; {
	case there == nil:
	case !there.friend:
		pull *= there.mobile * pastRaider
	case p.Terrain() == fourstate.SafeDepot:
		return 0
	default:
		fight := &there.outcomes[k]
		pull *= times(fight[fourstate.Wins], pastBeaten) + times(fight[fourstate.Both], pastEqual)
	}
	if pull > faintestRaid && p.Terrain() != fourstate.SafeDepot {
		pull *= 1 - times(coverStops, pos.cover(f.reach(p, pos.occupied()).And(pos.friends), k))
	}
	return pull
}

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
