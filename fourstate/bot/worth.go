package bot

import "jadewar/fourstate"

// bookWorth is what each kind is worth while the armies are whole.
var bookWorth = byKind{
	fourstate.Sapper: 3, fourstate.Lieutenant: 4, fourstate.Captain: 6, fourstate.Major: 10, fourstate.Colonel: 17,
	fourstate.Brigadier: 28, fourstate.MajorGeneral: 45, fourstate.General: 70, fourstate.Marshal: topWorth,
	fourstate.Bomb: 35,
}

// appraise sets what each seat's pieces are worth against the enemies that are left.
func (f *front) appraise() {
	var ours, theirs float64
	for _, s := range f.rules.Seats() {
		f.worth[s] = f.worthTo(s)
		if strength := f.left[s].dot(&bookWorth); f.rules.Allied(f.me, s) {
			ours += strength
		} else {
			theirs += strength
		}
	}
	f.lead = (ours - theirs) / max(ours+theirs, 1)
	for _, s := range f.rules.Seats() {
		worth := &f.worth[s]
		worth[fourstate.Colours] = coloursWorth + times(armyShare, f.left[s].dot(&bookWorth))
		if f.rules.Allied(f.me, s) {
			for k := range fourstate.Colours {
				worth[k] *= ownWorth - times(leadSpends, max(f.lead, 0))
			}
		}
	}
}

func (f *front) worthTo(s fourstate.Seat) (worth byKind) {
	var enemy byKind // the average enemy army
	share := 2 / float64(len(f.rules.Seats()))
	for _, other := range f.rules.Seats() {
		for k, count := range f.left[other] {
			if !f.rules.Allied(s, other) {
				enemy[k] += times(share, count)
			}
		}
	}
	// A rank is worth more the fewer enemies are above it, and a BOMB as much as its best prey.
	standing, prey, unclaimed := float64(topWorth), 0.0, 1.0
	for k := fourstate.Marshal; k >= fourstate.Sapper; k-- {
		fall := 1 + times(rankFall/2, enemy[k])
		standing /= fall
		worth[k] = bookWorth[k] + times(standingShare, standing-bookWorth[k])
		standing /= fall
		present := min(enemy[k], 1)
		prey += times(unclaimed*present, bookWorth[k])
		unclaimed *= 1 - present
	}
	own := &f.left[s]
	worth[fourstate.Bomb] = bombShare * prey
	worth[fourstate.Sapper] += sapperWorth * min(enemy[fourstate.Mine], 2) / (1 + own[fourstate.Sapper])
	worth[fourstate.Mine] = mineWorth
	// A seat with nothing left to move is defeated.
	movers := max(own.sum()-own[fourstate.Mine]-own[fourstate.Colours]-1, 1)
	for k := range worth {
		if kind(k).Movable() {
			worth[k] += lastMoverWorth / movers
		}
	}
	return worth
}

// sizeUp works out how each kind would fare in attacking the unit on p.
func (f *front) sizeUp(p point) {
	u := f.on[p]
	raider := f.me
	if u.friend {
		raider = f.nextEnemy()
	} else {
		for base := range f.beside[p].And(f.foes).All {
			u.bounty += times(breachWorth, f.on[base].odds[fourstate.Colours])
		}
	}
	for _, k := range movers {
		var expected float64
		for j := fourstate.Sapper; j < fourstate.Hidden; j++ {
			if u.odds[j]+u.repute[j] == 0 {
				continue
			}
			gain := f.gain(fourstate.Piece{Seat: raider, Kind: k}, u, j, p)
			u.outcomes[k][f.rules.Fight(k, j)] += u.odds[j]
			u.yields[k] += times(u.odds[j], gain)
			expected += times(u.repute[j], gain)
			if u.friend && j.Movable() && !f.strands(p) && f.rules.Fight(j, k) != fourstate.Loses {
				u.kills[k] += u.odds[j]
			}
		}
		u.tempts[k] = min(max(blindUrge+expected/temptingGain, leastUrge), 1)
	}
}

// gain returns what an attacker's side gains by a fight on p with a unit that proves to be of kind k.
func (f *front) gain(attacker fourstate.Piece, u *unit, k kind, p point) (gain float64) {
	outcome := f.rules.Fight(attacker.Kind, k)
	if outcome != fourstate.Loses {
		gain = f.worth[u.seat][k] + u.bounty
	}
	if outcome != fourstate.Wins || p.Terrain() == fourstate.BaseDepot {
		gain -= f.worth[attacker.Seat][attacker.Kind]
	}
	return gain
}

// movers are the kinds that can attack.
var movers = func() (kinds []kind) {
	for k := range fourstate.Hidden {
		if k.Movable() {
			kinds = append(kinds, k)
		}
	}
	return kinds
}()

// spoils returns what the bot expects from attacking an enemy with a piece of
// kind k. Even a lost fight pays if it unmasks a piece about which little was known.
func (f *front) spoils(k kind, foe *unit) float64 {
	worth := &f.worth[foe.seat]
	mean, doubt := foe.odds.dot(worth), 0.0
	for j := fourstate.Sapper; j < fourstate.Colours; j++ {
		doubt += times(foe.odds[j], max(worth[j]-mean, 0))
	}
	mine := foe.odds[fourstate.Mine]
	doubt += times(mineDoubt*mine, 1-mine)
	lost := foe.outcomes[k][fourstate.Loses]
	// A fight that is sure to be lost teaches nothing and ends no stall.
	return foe.yields[k] + times(probeWorth*doubt, min(lost, hopeful*lost*(1-lost))) + times(f.zeal, min(1, hopeful*(1-lost)))
}
