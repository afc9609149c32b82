package model

import (
	"jadewar/fourstate"
	"jadewar/fourstate/bot/internal/nn"
)

// This file computes the tactical facts from which move_features.go makes the input of the policy nets. Gains and risks
// are expected amounts of material. The raider of some COLOURS is the nearest piece that could capture them.

const (
	// chaseDistance is the greatest distance from the COLOURS at which a raider is worth chasing.
	chaseDistance = 6
	// urgentDistance is the greatest distance from the COLOURS at which a raider is an immediate threat.
	urgentDistance = 3
	// probBits is the shift that divides a product by nn.ProbOne, nearly exactly.
	probBits = 15
)

// A pieceEstimate is what the viewer can estimate about one piece on the board.
type pieceEstimate struct {
	kind     kind  // its kind if that is known, and otherwise a typical one
	material int32 // its expected value
	danger   int32 // for a friend, the greatest risk from an enemy that can attack it

	// These are set only for an enemy, and are indexed by the kind of the friend that meets it.
	gain     [fourstate.Hidden]int16 // the friend's gain from attacking it
	risk     [fourstate.Hidden]int16 // the friend's loss, if this enemy attacks whenever that is profitable
	outranks [fourstate.Hidden]int16 // the probability that this enemy has the higher rank
}

// A featureExtractor holds one viewer's analysis of a position, which the features of all the viewer's moves share.
type featureExtractor struct {
	*Board
	belief           *Belief
	viewer           seat
	seats            [4]seat // by role
	perspective      perspective
	friends, enemies pointSet
	mobileEnemies    pointSet // the enemies that can probably move
	pieces           [fourstate.Points]pieceEstimate
	armyMaterial     [4]int32                // by role
	blockValue       [fourstate.Points]int32 // the danger to a friend that a piece on each point would block

	toColours      [4]distances // by role
	raiders        [4]PieceID   // by the role whose COLOURS they threaten
	raiderDistance [4]int       // from each raider to those COLOURS
	toRaider       [2]distances // to the raiders of self and of ally, in that order

	toTargets      [fourstate.Hidden]distances // the cache of distancesToTargets
	toTargetsValid kindSet
}

// friendlyRoles lists the roles in the order of featureExtractor.toRaider.
var friendlyRoles = [...]int{self, ally}

func (x *featureExtractor) probsAt(p point) *KindProbs { return &x.belief.probs[x.pieceAt[p]] }

// raiderOf returns the estimate of the raider that threatens a role's COLOURS. There must be one.
func (x *featureExtractor) raiderOf(role int) *pieceEstimate {
	return &x.pieces[x.histories[x.raiders[role]].at]
}

// analyse replaces the extractor's contents with an analysis of the board for the belief's viewer.
func (x *featureExtractor) analyse(b *Board, belief *Belief) {
	const (
		mineThreshold     = nn.ProbOne * 2 / 5
		immobileThreshold = nn.ProbOne * 9 / 10
	)
	x.Board = b
	x.belief = belief
	x.viewer = belief.viewer
	x.seats = b.SeatsByRole(x.viewer)
	x.perspective = b.perspectiveOf(x.viewer, belief.coloursOnRight())
	x.friends, x.enemies = b.sides(x.viewer)
	x.toTargetsValid = 0
	x.armyMaterial = [4]int32{}
	var mines, mobile pointSet
	for role, owner := range x.seats {
		for p := range b.armies[owner].All {
			probs := x.probsAt(p)
			x.estimatePiece(p, probs, isEnemy(role))
			x.armyMaterial[role] += x.pieces[p].material
			if probs[fourstate.Mine] > mineThreshold {
				mines = mines.With(p)
			}
			if probs[fourstate.Mine]+probs[fourstate.Colours] < immobileThreshold {
				mobile = mobile.With(p)
			}
		}
	}
	if b.rules.Modern {
		mobile = mobile.Minus(b.baseDepots)
	}
	x.mobileEnemies = mobile.And(x.enemies)
	x.findDangers()
	x.findRaiders(mines, mobile)
}

func (x *featureExtractor) estimatePiece(p point, probs *KindProbs, hostile bool) {
	piece := &x.pieces[p]
	if possible := x.belief.possible[x.pieceAt[p]]; isKnown(possible) && !hostile {
		piece.kind = firstKind(possible)
		piece.material = material[piece.kind]
		return
	}
	var rankedProb, rankedMaterial int32
	for k := fourstate.Sapper; k <= fourstate.Marshal; k++ {
		rankedProb += int32(probs[k])
		rankedMaterial += int32(probs[k]) * material[k]
	}
	mineMaterial := int32(probs[fourstate.Mine]) * material[fourstate.Mine]
	bombMaterial := int32(probs[fourstate.Bomb]) * material[fourstate.Bomb]
	piece.material = (rankedMaterial + mineMaterial + bombMaterial) >> probBits
	piece.kind = typicalKind(probs, rankedProb)
	if hostile {
		piece.estimateFights(probs, rankedProb, rankedMaterial)
	}
}

// typicalKind returns the BOMB, the MINE or the COLOURS if that kind is likely, and otherwise the median rank.
func typicalKind(probs *KindProbs, rankedProb int32) kind {
	switch {
	case probs[fourstate.Bomb] > nn.ProbOne/2:
		return fourstate.Bomb
	case probs[fourstate.Mine] > nn.ProbOne/2:
		return fourstate.Mine
	case probs[fourstate.Colours] > nn.ProbOne/3:
		return fourstate.Colours
	}
	median := fourstate.Sapper
	for cumulative := int32(probs[median]); 2*cumulative < rankedProb; cumulative += int32(probs[median]) {
		median++
	}
	return median
}

// estimateFights fills in the gains and risks of an enemy. The last two arguments are the sums, over the ranked kinds,
// of its probabilities and of those probabilities times their material.
func (e *pieceEstimate) estimateFights(probs *KindProbs, rankedProb, rankedMaterial int32) {
	mineProb, bombProb := int32(probs[fourstate.Mine]), int32(probs[fourstate.Bomb])
	coloursGain := int32(probs[fourstate.Colours]) * material[fourstate.Colours]
	captured := coloursGain // from the kinds that k beats
	higherProb := rankedProb
	for k := fourstate.Sapper; k <= fourstate.Marshal; k++ {
		higherProb -= int32(probs[k])
		rankLoss := higherProb * material[k]
		bombLoss := bombProb * (material[k] - material[fourstate.Bomb])
		mineLoss := mineProb * material[k]
		if k == fourstate.Sapper {
			mineLoss = -mineProb * material[fourstate.Mine]
		}
		e.gain[k] = int16((captured - rankLoss - bombLoss - mineLoss) >> probBits)
		e.risk[k] = int16((rankLoss + max(bombLoss, 0)) >> probBits)
		e.outranks[k] = int16(higherProb)
		captured += int32(probs[k]) * material[k]
	}
	e.gain[fourstate.Bomb] = int16(e.material + coloursGain>>probBits - material[fourstate.Bomb])
	e.risk[fourstate.Bomb] = int16(max(rankedProb*material[fourstate.Bomb]-rankedMaterial, 0) >> probBits)
	e.risk[fourstate.Mine] = int16(int32(probs[fourstate.Sapper]) * material[fourstate.Mine] >> probBits)
	e.risk[fourstate.Colours] = int16((rankedProb + bombProb) * material[fourstate.Colours] >> probBits)
}

// worstRisk returns the greatest risk to a friend of kind k from any of the attackers, and that attacker's point.
func (x *featureExtractor) worstRisk(attackers pointSet, k kind) (risk int32, attacker point) {
	risk = -1
	for p := range attackers.All {
		if r := int32(x.pieces[p].risk[k]); r > risk {
			risk, attacker = r, p
		}
	}
	return max(risk, 0), attacker
}

// findDangers sets the danger of each friend, and the blockValue of the points between it and its worst attacker.
func (x *featureExtractor) findDangers() {
	clear(x.blockValue[:])
	for p := range x.friends.All {
		friend := &x.pieces[p]
		friend.danger = 0
		attackers := x.reach[p].And(x.mobileEnemies)
		if attackers.Empty() || x.safeDepots.Has(p) {
			continue
		}
		var attacker point
		friend.danger, attacker = x.worstRisk(attackers, friend.kind)
		for q := range x.reach[p].And(x.reach[attacker]).All {
			if x.behind[attacker][q].Has(p) {
				x.blockValue[q] = max(x.blockValue[q], friend.danger)
			}
		}
	}
}

// findRaiders finds the distances to every seat's likely COLOURS, the raiders, and the distances to the enemy raiders.
func (x *featureExtractor) findRaiders(mines, mobile pointSet) {
	const (
		coloursThreshold = nn.ProbOne / 3
		searchLimit      = 5
	)
	for role, owner := range x.seats {
		var colours pointSet
		for _, base := range [...]PieceID{owner.Home(leftBaseSlot), owner.Home(rightBaseSlot)} {
			if x.histories[base].alive && x.belief.probs[base][fourstate.Colours] > coloursThreshold {
				colours = colours.With(base)
			}
		}
		attackers := x.enemies
		if isEnemy(role) {
			attackers = x.friends
		}
		x.findColoursDistances(&x.toColours[role], colours, attackers, mines)
		x.raiders[role], x.raiderDistance[role] = x.nearest(&x.toColours[role], attackers.And(mobile))
	}
	blocked := obstacles{oneExtraMove: x.occupied, impassable: x.impassable().Or(mines)}
	for i, role := range friendlyRoles {
		var raider pointSet
		if x.raiderDistance[role] <= chaseDistance {
			raider = raider.With(x.histories[x.raiders[role]].at)
		}
		x.findDistances(&x.toRaider[i], raider, &blocked, searchLimit)
	}
}

// distancesToTargets returns the distances to the enemies that a friend of kind k gains most by attacking, which are
// those that give at least two thirds of the best gain.
func (x *featureExtractor) distancesToTargets(k kind) *distances {
	const (
		minGain     = 3
		searchLimit = 4
	)
	if x.toTargetsValid.Has(k) {
		return &x.toTargets[k]
	}
	attackable := x.enemies.Minus(x.safeDepots)
	var bestGain int16
	for p := range attackable.All {
		bestGain = max(bestGain, x.pieces[p].gain[k])
	}
	var targets pointSet
	for p := range attackable.All {
		if gain := x.pieces[p].gain[k]; gain >= minGain && 3*gain >= 2*bestGain {
			targets = targets.With(p)
		}
	}
	x.findDistances(&x.toTargets[k], targets, &obstacles{impassable: x.impassable().Or(x.occupied)}, searchLimit)
	x.toTargetsValid |= only(k)
	return &x.toTargets[k]
}
