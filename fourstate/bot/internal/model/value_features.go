package model

import (
	"jadewar/fourstate"
	"jadewar/fourstate/bot/internal/nn"
)

// This file has the features of the value net, which sees the kind of every piece. The same features describe each of
// the four armies. A comment of the form "x × y" names the two values of a feature cross. Changing the order or the
// sizes invalidates the trained weights, but new features may be added at the end.

// nearColoursDistance is the distance from an army's COLOURS within which every mobile piece is a feature.
const nearColoursDistance = 5

var valueFeatures = func() valueSchema {
	var s nn.Schema
	f := newValueSchema(&s)
	f.rows = s.Rows
	return f
}()

type valueSchema struct {
	rows int // the size of the embedding table

	rules         ruleSchema
	defeated      nn.Block // a bit for each other seat that has no army
	suspected     nn.Block // for each high rank, how sure an enemy is of that piece's kind
	mobileCount   nn.Block
	material      nn.Block // the army's material, and its side's lead, as numbers
	lead          nn.Block
	higherEnemies nn.Block // the number of enemies that equal or outrank the army's best piece
	coloursShown  nn.Block
	location      nn.Grid // a piece's class × its location
	kindCount     nn.Grid // a kind × the number of such pieces
	exposed       nn.Grid // the kind of a piece that has won or turned × whether it has won twice
	attacked      nn.Grid // who moves first, and a piece's kind × the kind of an attacker
	hanging       nn.Grid // who moves first, and whether a recapture is possible × the loss
	nearColours   nn.Grid // a piece's owner and kind × its distance from the COLOURS
	raider        nn.Grid // the nearest enemy's distance, and who moves first × how it can be stopped
	topRanks      nn.Grid // the army's highest rank × that of its enemies
	intruder      nn.Grid // the class of an enemy in the army's field × its location

	turn         nn.Block // the number of seats that move before this one
	tierExposure nn.Grid  // a piece's tier, and the enemy's BOMBs × how much the piece has shown of itself
	tierAttack   nn.Grid  // a piece's tier × its distance from the nearer enemy COLOURS
	tierDefence  nn.Grid  // a piece's tier × its distance from the nearer friendly COLOURS
	tierDanger   nn.Grid  // a piece's tier × the dangers and the protection near it
	tierPrey     nn.Grid  // a piece's tier × the best enemy that it could beat within two moves
	tierExits    nn.Grid  // a piece's tier × the empty points that it can move to
	temptation   nn.Grid  // who moves first, and the gain that an attacker expects × the real gain
	mineWall     nn.Grid  // the MINEs beside the COLOURS × the enemy's SAPPERs and BOMBs
	openRoute    nn.Grid  // who moves first, and whether the COLOURS are shown × the raider's real distance
}

func newValueSchema(s *nn.Schema) valueSchema {
	return valueSchema{
		rules:         newRuleSchema(s),
		defeated:      s.Block(8),
		suspected:     s.Block(kindBuckets),
		mobileCount:   s.Block(countBuckets),
		material:      s.Block(2),
		lead:          s.Block(gainBuckets),
		higherEnemies: s.Block(6),
		coloursShown:  s.Block(2),
		location:      s.Grid(classBuckets, locationCount),
		kindCount:     s.Grid(kindBuckets, 4),
		exposed:       s.Grid(kindBuckets, 2),
		attacked:      s.Grid(2*kindBuckets, kindBuckets),
		hanging:       s.Grid(4, gainBuckets),
		nearColours:   s.Grid(3*kindBuckets, nearColoursDistance+1),
		raider:        s.Grid(2*(far+1), 4),
		topRanks:      s.Grid(10, 10),
		intruder:      s.Grid(classBuckets, Slots),

		turn:         s.Block(roleCount),
		tierExposure: s.Grid(3*tiers, 4),
		tierAttack:   s.Grid(tiers, far+1),
		tierDefence:  s.Grid(tiers, far+1),
		tierDanger:   s.Grid(tiers, 16),
		tierPrey:     s.Grid(tiers, countBuckets),
		tierExits:    s.Grid(tiers, 7),
		temptation:   s.Grid(2*gainBuckets, gainBuckets),
		mineWall:     s.Grid(4, 12),
		openRoute:    s.Grid(4, far+1),
	}
}

// armyTotals holds the counts that the features of several armies need. The arrays are indexed by seat.
type armyTotals struct {
	counts         [4]fourstate.Army // without the COLOURS and the pieces that are stuck on a base-depot
	material       [4]int32          // of the mobile pieces
	topRank        [4]kind
	coloursOnRight [4]bool
	colours        [4]point
	toColours      [4]distances // the moves that an enemy needs to reach each army's COLOURS
	mines, mobile  pointSet
}

func (d *Determinization) countArmies(t *armyTotals) {
	for s := range seat(4) {
		for p := range d.armies[s].All {
			k := d.kindAt(p)
			switch {
			case k == fourstate.Mine:
				t.mines = t.mines.With(p)
			case k == fourstate.Colours, d.rules.Modern && d.baseDepots.Has(p):
				continue
			default:
				t.mobile = t.mobile.With(p)
				t.material[s] += material[k]
				if k <= fourstate.Marshal {
					t.topRank[s] = max(t.topRank[s], k)
				}
			}
			t.counts[s][k]++
		}
	}
}

// locateColours finds each army's COLOURS and the distances to them. The armies must have been counted.
func (d *Determinization) locateColours(t *armyTotals) {
	for s := range seat(4) {
		t.coloursOnRight[s] = d.kinds[s.Home(rightBaseSlot)] == fourstate.Colours
		t.colours[s] = s.Home(leftBaseSlot)
		if t.coloursOnRight[s] {
			t.colours[s] = s.Home(rightBaseSlot)
		}
		t.toColours[s] = allFar
		if d.HasArmy(s) {
			_, enemies := d.sides(s)
			d.findColoursDistances(&t.toColours[s], pointSet{}.With(t.colours[s]), enemies, t.mines)
		}
	}
}

// encode fills the input with the value net's four samples, one for each seat, starting with the seat on turn. A sample
// has a part for each army, starting with that seat's own.
func (d *Determinization) encode(in *nn.Input) {
	// An army that is still in the war always has an enemy, so this value of the feature is free to mean "no army".
	const noArmy = 7
	in.Reset()
	var totals armyTotals
	d.countArmies(&totals)
	d.locateColours(&totals)
	for role, s := range d.SeatsByRole(d.War.Turn()) {
		if d.HasArmy(s) {
			in.OneHot(valueFeatures.turn, role)
			d.encodeArmy(in, &totals, s)
			d.encodePieces(in, &totals, s)
			d.encodeStrongPieces(in, &totals, s)
			d.encodeColoursSafety(in, &totals, s)
			d.encodeMineWall(in, &totals, s)
		} else {
			in.OneHot(valueFeatures.defeated, noArmy)
		}
		in.EndPart(nn.EmptyPart, nn.EmptyPart)
	}
	// A sample's parts must be consecutive, so the first three armies are repeated after the fourth.
	const firstArmy = nn.EmptyPart + 1
	for role := range uint16(roleCount - 1) {
		in.EndPart(firstArmy+role, nn.EmptyPart)
	}
	for role := range uint16(roleCount) {
		in.AddSample(firstArmy + role)
	}
}

// encodeArmy adds the features of an army as a whole.
func (d *Determinization) encodeArmy(in *nn.Input, t *armyTotals, s seat) {
	const materialScale = 40              // This brings a whole army's material near to nn.ProbOne.
	const materialIndex, leadIndex = 0, 1 // within f.material
	f := &valueFeatures
	seats := d.SeatsByRole(s)
	next, friend, previous := seats[nextEnemy], seats[ally], seats[previousEnemy]
	f.rules.encode(in, &d.Board)
	in.OneHot(f.defeated, b2i(!d.HasArmy(next))+2*b2i(!d.HasArmy(previous))+4*b2i(!d.HasArmy(friend)))
	in.OneHot(f.mobileCount, countBucket(d.armies[s].And(t.mobile).Len()))
	in.OneHot(f.coloursShown, b2i(d.coloursShown[s]))
	in.Scaled(f.material, materialIndex, min(t.material[s]*materialScale, nn.ProbOne))
	lead := leadPercent(t.material[s]+t.material[friend], t.material[next]+t.material[previous])
	in.OneHot(f.lead, gainBucket(lead))
	in.Scaled(f.material, leadIndex, lead*(nn.ProbOne/100))
	in.Cross(f.topRanks, int(t.topRank[s]), int(max(t.topRank[next], t.topRank[previous])))
	higherEnemies := 0
	for k := fourstate.Sapper; k < fourstate.Colours; k++ {
		in.Cross(f.kindCount, int(k), t.counts[s][k])
		if k >= t.topRank[s] && k <= fourstate.Marshal {
			higherEnemies += t.counts[next][k] + t.counts[previous][k]
		}
	}
	in.OneHot(f.higherEnemies, higherEnemies)
}

// movesBefore reports whether the next turn of seat a comes before that of seat b.
func (d *Determinization) movesBefore(a, b seat) bool { return (a-d.War.Turn())&3 < (b-d.War.Turn())&3 }

// encodePieces adds the features of each piece of an army, and of each enemy in its field.
func (d *Determinization) encodePieces(in *nn.Input, t *armyTotals, s seat) {
	f := &valueFeatures
	view := d.perspectiveOf(s, t.coloursOnRight)
	friends, enemies := d.sides(s)
	for p := range d.armies[s].All {
		k := d.kindAt(p)
		in.Cross(f.location, kindClass[k], view.location(p))
		if h := d.historyAt(p); h.wins() > 0 || h.turned {
			in.Cross(f.exposed, int(k), h.wins()/2)
		}
		if k >= fourstate.MajorGeneral {
			in.Scaled(f.suspected, int(k), d.enemyCertainty(d.pieceAt[p]))
		}
		if attackers := d.reach[p].And(enemies).And(t.mobile); !attackers.Empty() && !d.safeDepots.Has(p) {
			d.encodeAttacks(in, p, attackers, friends.And(t.mobile))
		}
	}
	for p := range d.fields[s].And(enemies).All {
		in.Cross(f.intruder, kindClass[d.kindAt(p)], view.location(p))
	}
}

// enemyCertainty returns the highest probability that an enemy gives to the true kind of a piece.
func (d *Determinization) enemyCertainty(id PieceID) (prob int32) {
	for role, s := range d.SeatsByRole(ownerOf(id)) {
		if isEnemy(role) && d.HasArmy(s) {
			prob = max(prob, int32(d.beliefs[s].probs[id][d.kinds[id]]))
		}
	}
	return prob
}

// encodeAttacks adds the features of each possible attack on the piece on p.
func (d *Determinization) encodeAttacks(in *nn.Input, p point, attackers, mobileFriends pointSet) {
	f := &valueFeatures
	k := d.kindAt(p)
	for q := range attackers.All {
		attacker := d.kindAt(q)
		attackerFirst := b2i(d.movesBefore(ownerOf(d.pieceAt[q]), ownerOf(d.pieceAt[p])))
		in.Cross(f.attacked, attackerFirst*kindBuckets+int(k), int(attacker))
		d.encodeTemptation(in, q, p, attackerFirst)
		if d.rules.Fight(attacker, k) != fourstate.Wins {
			continue
		}
		canRecapture := false
		for friend := range d.reachThrough(p, q).And(mobileFriends).All {
			canRecapture = canRecapture || d.kindAt(friend) >= attacker
		}
		loss := material[k]
		if canRecapture {
			loss -= material[attacker]
		}
		in.Cross(f.hanging, 2*attackerFirst+b2i(canRecapture), gainBucket(loss))
	}
}

// encodeColoursSafety adds the features of the pieces near an army's COLOURS, and of the nearest enemy (the raider).
func (d *Determinization) encodeColoursSafety(in *nn.Input, t *armyTotals, s seat) {
	f := &valueFeatures
	friends, enemies := d.sides(s)
	toColours := &t.toColours[s]
	for p := range t.mobile.All {
		if toColours[p] <= nearColoursDistance {
			owner := b2i(friends.Has(p)) + b2i(d.armies[s].Has(p)) // 0 for an enemy, 1 for the ally and 2 for s
			in.Cross(f.nearColours, owner*kindBuckets+int(d.kindAt(p)), int(toColours[p]))
		}
	}
	raider, distance := d.nearest(toColours, enemies.And(t.mobile))
	if raider == noPiece {
		return
	}
	if distance <= chaseDistance {
		d.encodeOpenRoute(in, t, s, raider)
	}
	// A strong enough friend can stop the raider by attacking it now, or later if it is as near to the COLOURS.
	raiderAt := d.histories[raider].at
	var canAttack, canIntercept bool
	for p := range friends.And(t.mobile).All {
		if d.kindAt(p) >= d.kinds[raider] || d.kinds[raider] == fourstate.Bomb {
			canAttack = canAttack || d.reach[raiderAt].Has(p) && !d.safeDepots.Has(raiderAt)
			canIntercept = canIntercept || int(toColours[p]) <= distance
		}
	}
	in.Cross(f.raider, 2*distance+b2i(d.movesBefore(ownerOf(raider), s)), 2*b2i(canAttack)+b2i(canIntercept))
}
