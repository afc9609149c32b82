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
