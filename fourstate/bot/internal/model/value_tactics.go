package model

import (
	"jadewar/fourstate"
	"jadewar/fourstate/bot/internal/nn"
)

// This file has those features of the value net that relate a piece to the enemies that it may meet.

// A piece's tier says how few enemies can stop it, which matters more than its rank once the armies have thinned. Tier
// 0 outranks every enemy, and tier 1 has equals but no superior. Tiers 2 and 3 have one or two, and three to five,
// superiors. Weaker pieces have no tier, and BOMBs have a tier of their own.
const (
	bombTier = 4
	tiers    = 5
	noTier   = tiers
)

// tiersOf returns the tier of each kind in the army of seat s.
func (d *Determinization) tiersOf(t *armyTotals, s seat) (tierOf [fourstate.Hidden]int) {
	higher := 0
	for k := fourstate.Marshal; k >= fourstate.Sapper; k-- {
		equal := d.enemyCount(t, s, k)
		switch {
		case higher == 0:
			tierOf[k] = b2i(equal > 0)
		case higher <= 2:
			tierOf[k] = 2
		case higher <= 5:
			tierOf[k] = 3
		default:
			tierOf[k] = noTier
		}
		higher += equal
	}
	tierOf[fourstate.Bomb] = bombTier
	return tierOf
}

// enemyCount returns how many pieces of a kind the enemies of seat s have.
func (d *Determinization) enemyCount(t *armyTotals, s seat, k kind) int {
	seats := d.SeatsByRole(s)
	return t.counts[seats[nextEnemy]][k] + t.counts[seats[previousEnemy]][k]
}

// encodeStrongPieces adds the features of each piece of an army that has a tier.
func (d *Determinization) encodeStrongPieces(in *nn.Input, t *armyTotals, s seat) {
	f := &valueFeatures
	seats := d.SeatsByRole(s)
	tierOf := d.tiersOf(t, s)
	enemyBombs := d.enemyCount(t, s, fourstate.Bomb)
	for p := range d.armies[s].And(t.mobile).All {
		tier := tierOf[d.kindAt(p)]
		if tier == noTier {
			continue
		}
		h := d.historyAt(p)
		in.Cross(f.tierExposure, 3*tier+min(enemyBombs, 2), b2i(h.moves > 0)+min(h.wins(), 2))
		in.Cross(f.tierAttack, tier, int(min(t.toColours[seats[nextEnemy]][p], t.toColours[seats[previousEnemy]][p])))
		in.Cross(f.tierDefence, tier, int(min(t.toColours[s][p], t.toColours[seats[ally]][p])))
		d.encodeSurroundings(in, t, p, tier)
	}
}

// encodeSurroundings adds what the piece on p could meet within two moves, and where it could find safety.
func (d *Determinization) encodeSurroundings(in *nn.Input, t *armyTotals, p point, tier int) {
	f := &valueFeatures
	k := d.kindAt(p)
	owner := ownerOf(d.pieceAt[p])
	friends, enemies := d.sides(owner)
	exits := d.reach[p].Minus(d.occupied).Minus(d.baseDepots)
	withinTwo := d.reach[p]
	for q := range exits.All {
		withinTwo = withinTwo.Or(d.reach[q])
	}
	var meetsHigher, meetsBomb, hasEscort bool
	var bestPrey int32
	for q := range withinTwo.And(enemies).And(t.mobile).All {
		enemy := d.kindAt(q)
		switch {
		case enemy == fourstate.Bomb:
			meetsBomb = true
		case enemy >= k:
			meetsHigher = true
		case !d.safeDepots.Has(q):
			bestPrey = max(bestPrey, material[enemy])
		}
	}
	for q := range d.reach[p].And(friends).And(t.mobile).All {
		hasEscort = hasEscort || d.kindAt(q) > k // A BOMB is above every rank in the order of kinds.
	}
	hasShelter := d.safeDepots.Has(p) || !exits.And(d.safeDepots).Empty()
	in.Cross(f.tierDanger, tier, b2i(meetsHigher)+2*b2i(meetsBomb)+4*b2i(hasEscort)+8*b2i(hasShelter))
	in.Cross(f.tierPrey, tier, countBucket(int(bestPrey)))
	in.Cross(f.tierExits, tier, countBucket(exits.Len()))
}

// encodeTemptation adds how attractive an attack looks to the attacker's owner, together with what it would really
// gain. An attack is made or avoided because of a belief, whatever the truth is.
func (d *Determinization) encodeTemptation(in *nn.Input, attackerAt, targetAt point, attackerFirst int) {
	attacker, target := d.kindAt(attackerAt), d.kindAt(targetAt)
	var believedGain int32
	for k, prob := range &d.beliefs[ownerOf(d.pieceAt[attackerAt])].probs[d.pieceAt[targetAt]] {
		believedGain += int32(prob) * int32(fightGains[attacker][k])
	}
	in.Cross(valueFeatures.temptation, attackerFirst*gainBuckets+gainBucket(believedGain>>probBits),
		gainBucket(int32(fightGains[attacker][target])))
}

// fightGains holds the material that an attacker gains, by its own kind and that of the defender.
var fightGains = func() (gains [fourstate.Hidden][fourstate.Hidden]int16) {
	rules := fourstate.Rules{Modern: true}
	for attacker := fourstate.Sapper; attacker < fourstate.Hidden; attacker++ {
		for defender := fourstate.Sapper; defender < fourstate.Hidden; defender++ {
			outcome := rules.Fight(attacker, defender)
			if outcome != fourstate.Loses {
				gains[attacker][defender] += int16(material[defender])
			}
			if outcome != fourstate.Wins {
				gains[attacker][defender] -= int16(material[attacker])
			}
		}
	}
	return gains
}()

// encodeMineWall adds how many MINEs guard an army's COLOURS, and how many enemies could clear them.
func (d *Determinization) encodeMineWall(in *nn.Input, t *armyTotals, s seat) {
	guards := d.neighbours[t.colours[s]].And(t.mines).Len()
	sappers := min(d.enemyCount(t, s, fourstate.Sapper), 3)
	in.Cross(valueFeatures.mineWall, guards, 3*sappers+min(d.enemyCount(t, s, fourstate.Bomb), 2))
}

// encodeOpenRoute adds how many moves a raider needs to reach the COLOURS of seat s, if it goes round every piece that
// it cannot beat.
func (d *Determinization) encodeOpenRoute(in *nn.Input, t *armyTotals, s seat, raider PieceID) {
	friends, enemies := d.sides(s)
	blocked := obstacles{oneExtraMove: enemies, impassable: d.impassable()}
	for p := range friends.All {
		if k := d.kindAt(p); k != fourstate.Colours && d.rules.Fight(d.kinds[raider], k) != fourstate.Wins {
			blocked.impassable = blocked.impassable.With(p)
		}
	}
	var route distances
	d.findDistances(&route, pointSet{}.With(t.colours[s]), &blocked, chaseDistance+1)
	raiderFirst := b2i(d.movesBefore(ownerOf(raider), s))
	in.Cross(valueFeatures.openRoute, 2*raiderFirst+b2i(d.coloursShown[s]), int(route[d.histories[raider].at]))
}
