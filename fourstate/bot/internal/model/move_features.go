package model

import (
	"jadewar/fourstate"
	"jadewar/fourstate/bot/internal/nn"
)

// This file computes the input of the policy nets. The features are described in move_schema.go.

// These are subtracted from quantities that are never negative, to bring typical values to the finest gain buckets.
const (
	typicalMaterial = 24
	typicalRisk     = 12
)

// encodeMoves fills the input with a sample for each legal move, and appends the moves in the same order.
func (x *featureExtractor) encodeMoves(in *nn.Input, moves []fourstate.Move) []fourstate.Move {
	in.Reset()
	x.encodePosition(in)
	positionPart := in.EndPart(nn.EmptyPart, nn.EmptyPart)
	var destinationParts [fourstate.Points]uint16
	for from := range x.armies[x.viewer].All {
		destinations := x.destinations(from, x.pieces[from].kind, x.friends)
		if destinations.Empty() {
			continue
		}
		x.encodeMover(in, from, destinations.Len())
		x.encodeMoverSurroundings(in, from)
		moverPart := in.EndPart(positionPart, nn.EmptyPart)
		for to := range destinations.All {
			if destinationParts[to] == nn.EmptyPart {
				x.encodeDestination(in, to)
				destinationParts[to] = in.EndPart(nn.EmptyPart, nn.EmptyPart)
			}
			x.encodeMove(in, from, to)
			in.AddSample(in.EndPart(moverPart, destinationParts[to]))
			moves = append(moves, fourstate.Move{From: from, To: to})
		}
	}
	return moves
}

func (x *featureExtractor) encodePosition(in *nn.Input) {
	const (
		materialPerBucket = 64
		sappersPerArmy    = 3
	)
	f := &policyFeatures.position
	f.rules.encode(in, x.Board)
	in.OneHot(f.quietMoves, countBucket(x.quietMoves))
	ours := x.armyMaterial[self] + x.armyMaterial[ally]
	theirs := x.armyMaterial[nextEnemy] + x.armyMaterial[previousEnemy]
	in.OneHot(f.lead, gainBucket(leadPercent(ours, theirs)))
	for role, owner := range x.seats {
		if !x.HasArmy(owner) {
			in.Cross(f.material, role, 0)
			continue
		}
		in.Cross(f.material, role, 1+int(x.armyMaterial[role])/materialPerBucket)
		in.Cross(f.raiderDistance, role, x.raiderDistance[role])
		if x.raiderDistance[role] <= chaseDistance {
			in.Cross(f.raiderKind, role, int(x.raiderOf(role).kind))
		}
		bombBucket := int(x.expectedCount(owner, fourstate.Bomb) * 3 / 2 / nn.ProbOne)
		in.Cross(f.marshalAndBombs, role, 4*b2i(x.coloursShown[owner])+bombBucket)
		if role == self {
			in.Scaled(f.ownCounts, int(fourstate.Sapper), x.expectedCount(owner, fourstate.Sapper)/sappersPerArmy)
			in.Scaled(f.ownCounts, int(fourstate.General), x.expectedCount(owner, fourstate.General))
		}
		if last := x.lastMoves[owner]; last.mover != noPiece {
			in.Cross(f.lastOutcome, role, 2*int(last.outcome)+b2i(ownerOf(last.target) == x.viewer))
		}
	}
	in.OneHot(f.maxDanger, gainBucket(x.maxDanger(x.armies[x.viewer])))
}

// expectedCount returns how many living pieces of kind k a seat is expected to have, in units of nn.ProbOne.
func (x *featureExtractor) expectedCount(owner seat, k kind) (count int32) {
	for p := range x.armies[owner].All {
		count += int32(x.probsAt(p)[k])
	}
	return count
}

// maxDanger returns the greatest danger to any of the given friends.
func (x *featureExtractor) maxDanger(friends pointSet) (danger int32) {
	for p := range friends.All {
		danger = max(danger, x.pieces[p].danger)
	}
	return danger
}

// relationToLastMove returns 2 if a seat's last move ended on p, 1 if it ended within reach of p, and otherwise 0.
func (x *featureExtractor) relationToLastMove(p point, s seat) int {
	last := &x.lastMoves[s]
	if last.mover == noPiece {
		return 0
	}
	return b2i(x.reach[p].Has(last.move.To)) + 2*b2i(p == last.move.To)
}

// encodeMover adds the features of the kind and the history of the piece on from.
func (x *featureExtractor) encodeMover(in *nn.Input, from point, legalMoves int) {
	f := &policyFeatures.mover
	k := x.pieces[from].kind
	h := x.historyAt(from)
	in.OneHot(f.kind, int(k))
	in.Cross(f.location, b2i(h.moves > 0), x.perspective.location(from))
	in.Cross(f.exposure, kindClass[k], h.wins()+3*b2i(h.turned))
	in.OneHot(f.mobility, countBucket(legalMoves))
	if h.moves > 0 {
		in.OneHot(f.idleMoves, countBucket(x.moveCount-int(h.lastMoved)))
		in.OneHot(f.moves, countBucket(int(h.moves)))
	}
	if h.opponent != noPiece {
		in.OneHot(f.opponentRank, midRank(x.belief.possible[h.opponent]))
	}
	if k >= fourstate.Brigadier && k < fourstate.Marshal {
		var higher int32
		for p := range x.enemies.All {
			higher += int32(x.pieces[p].outranks[k])
		}
		in.OneHot(f.higherEnemies, countBucket(int(2*higher/nn.ProbOne)))
	}
}

// encodeMoverSurroundings adds the features that relate the piece on from to the other pieces.
func (x *featureExtractor) encodeMoverSurroundings(in *nn.Input, from point) {
	f := &policyFeatures.mover
	mover := &x.pieces[from]
	for role, owner := range x.seats {
		in.Cross(f.toColours, role, int(x.toColours[role][from]))
		if relation := x.relationToLastMove(from, owner); relation > 0 {
			in.Cross(f.nearLastMove, role, relation)
		}
	}
	x.encodeRaiderDistances(in, from, f.toRaider, f.raiderPath)
	for i, role := range friendlyRoles {
		if distance := x.raiderDistance[role]; distance <= chaseDistance {
			gain := int32(x.raiderOf(role).gain[mover.kind])
			in.Cross(f.raiderGain, 2*i+b2i(distance <= urgentDistance), gainBucket(gain))
		}
	}
	if danger := x.maxDanger(x.reach[from].And(x.friends)); danger > 0 {
		in.Cross(f.guardedDanger, b2i(mover.kind == fourstate.Bomb), gainBucket(danger))
	}
	if attackers := x.reach[from].And(x.mobileEnemies); !attackers.Empty() {
		_, worst := x.worstRisk(attackers, mover.kind)
		in.OneHot(f.danger, gainBucket(mover.danger))
		in.Cross(f.attacker, x.historyAt(worst).wins(), probBucket(int32(x.pieces[worst].outranks[mover.kind])))
		in.OneHot(f.uncoveredRisk, gainBucket(x.uncoveredRisk(from, attackers)))
	}
}

// encodeRaiderDistances adds how far p is from each enemy raider, and whether p is on its way to the COLOURS.
func (x *featureExtractor) encodeRaiderDistances(in *nn.Input, p point, toRaider, raiderPath nn.Grid) {
	for i, role := range friendlyRoles {
		distance := int(x.toRaider[i][p])
		if distance >= far {
			continue
		}
		in.Cross(toRaider, i, distance)
		if detour := distance + int(x.toColours[role][p]) - x.raiderDistance[role]; detour <= 1 {
			in.Cross(raiderPath, i*(chaseDistance+1)+x.raiderDistance[role], max(detour, -1)+1)
		}
	}
}

// uncoveredRisk returns the greatest risk to a friend that the attackers could reach if the piece on from moved away.
func (x *featureExtractor) uncoveredRisk(from point, attackers pointSet) (risk int32) {
	for attacker := range attackers.All {
		for p := range x.reach[from].And(x.behind[attacker][from]).And(x.friends).All {
			risk = max(risk, int32(x.pieces[attacker].risk[x.pieces[p].kind]))
		}
	}
	return risk
}

func (x *featureExtractor) encodeDestination(in *nn.Input, to point) {
	f := &policyFeatures.destination
	in.OneHot(f.location, x.perspective.location(to))
	field := fourstate.Middle
	for role, owner := range x.seats {
		in.Cross(f.toColours, role, int(x.toColours[role][to]))
		if relation := x.relationToLastMove(to, owner); relation > 0 {
			in.Cross(f.nearLastMove, role, relation)
		}
		if last := &x.lastMoves[owner]; last.mover != noPiece && last.move.From == to {
			in.OneHot(f.vacatedBy, role)
		}
		if to.Field() == int(owner) {
			field = role
		}
	}
	in.OneHot(f.field, field)
	x.encodeRaiderDistances(in, to, f.toRaider, f.raiderPath)
	if x.blockValue[to] > 0 {
		in.OneHot(f.blockValue, gainBucket(x.blockValue[to]))
	}
	if x.pieceAt[to] != noPiece {
		x.encodeTarget(in, to)
	}
}

// encodeTarget adds the features of the enemy on a destination.
func (x *featureExtractor) encodeTarget(in *nn.Input, to point) {
	f := &policyFeatures.destination
	target := &x.pieces[to]
	h := x.historyAt(to)
	probs := x.probsAt(to)
	for k, prob := range probs {
		if prob > 0 {
			in.Scaled(f.targetProbs, k, int32(prob))
		}
	}
	in.OneHot(f.targetMaterial, gainBucket(target.material-typicalMaterial))
	in.OneHot(f.targetWins, h.wins())
	in.Cross(f.targetActivity, int(h.moves), countBucket(x.moveCount-int(h.lastMoved)))
	in.OneHot(f.targetColoursProb, probBucket(int32(probs[fourstate.Colours])))
	var threat int32
	for p := range x.reach[to].And(x.friends).Minus(x.safeDepots).All {
		threat = max(threat, int32(target.risk[x.pieces[p].kind]))
	}
	in.OneHot(f.targetThreat, gainBucket(threat))
}

// encodeDistanceChanges adds how much a move changes each of several distances, for those that it changes.
func encodeDistanceChanges(in *nn.Input, grid nn.Grid, all []distances, from, to point) {
	const maxChange = 2
	for i := range all {
		if change := int(all[i][to]) - int(all[i][from]); change != 0 {
			in.Cross(grid, i, min(max(change, -maxChange), maxChange)+maxChange)
		}
	}
}

func (x *featureExtractor) encodeMove(in *nn.Input, from, to point) {
	const movesPerRound = 4
	f := &policyFeatures.move
	k := x.pieces[from].kind
	class := kindClass[k]
	h := x.historyAt(from)
	isStraight := x.reach[from].Has(to)
	in.Cross(f.location, class, x.perspective.location(to))
	// The route is 0 for one step, 1 for a straight run, and 2 or 3 for a run with a turn.
	route := b2i(!x.neighbours[from].Has(to))
	if !isStraight {
		route += 1 + b2i(h.turned) // The first turn reveals a SAPPER, and later ones reveal nothing.
	}
	in.OneHot(f.route, 2*route+b2i(from.Field() == to.Field()))
	if to == h.from {
		in.OneHot(f.returnDelay, (x.moveCount-int(h.lastMoved))/movesPerRound)
	}
	encodeDistanceChanges(in, f.coloursChange, x.toColours[:], from, to)
	encodeDistanceChanges(in, f.raiderChange, x.toRaider[:], from, to)
	toTargets := x.distancesToTargets(k)
	in.Cross(f.toTargets, int(toTargets[from]), int(toTargets[to]))
	if x.pieceAt[to] != noPiece {
		target := &x.pieces[to]
		probs := x.probsAt(to)
		in.OneHot(f.gain, gainBucket(int32(target.gain[k])))
		in.Cross(f.targetHigherProb, class, probBucket(int32(target.outranks[k])))
		in.Cross(f.targetTieProb, class, probBucket(int32(probs[k])+int32(probs[fourstate.Bomb])))
		in.Cross(f.targetMineProb, class, probBucket(int32(probs[fourstate.Mine])))
		in.Cross(f.targetWins, class, x.historyAt(to).wins())
	}
	reachAfter := x.reach[to]
	if isStraight {
		reachAfter = x.reachThrough(to, from)
	}
	x.encodeRisks(in, from, to, reachAfter.And(x.mobileEnemies))
	if threatened := reachAfter.And(x.enemies).Minus(x.safeDepots); !threatened.Empty() {
		x.encodeThreats(in, from, threatened)
	}
	x.encodeSupport(in, k, reachAfter.And(x.friends).Without(from))
}

// encodeRisks adds the features of the enemies that could attack a piece after its move.
func (x *featureExtractor) encodeRisks(in *nn.Input, from, to point, attackers pointSet) {
	f := &policyFeatures.move
	k := x.pieces[from].kind
	var risk int32
	if !attackers.Empty() && !x.safeDepots.Has(to) {
		var worst point
		risk, worst = x.worstRisk(attackers, k)
		h := x.historyAt(worst)
		in.OneHot(f.risk, gainBucket(risk-typicalRisk))
		in.Cross(f.attackerHigherProb, kindClass[k], probBucket(int32(x.pieces[worst].outranks[k])))
		in.Cross(f.attackerBombProb, kindClass[k], probBucket(int32(x.probsAt(worst)[fourstate.Bomb])))
		in.Cross(f.attackers, attackers.Len()-1, 4*min(h.wins(), 2)+2*b2i(h.moves > 0)+b2i(x.safeDepots.Has(worst)))
	}
	if reduction := x.pieces[from].danger - risk; reduction != 0 {
		in.OneHot(f.riskReduction, gainBucket(reduction))
	}
}

// encodeThreats adds the features of the enemies that the piece on from could attack after its move.
func (x *featureExtractor) encodeThreats(in *nn.Input, from point, threatened pointSet) {
	f := &policyFeatures.move
	k := x.pieces[from].kind
	best := threatened.First()
	var maxColoursProb int16
	var maxWins int
	for p := range threatened.All {
		if x.pieces[p].gain[k] > x.pieces[best].gain[k] {
			best = p
		}
		maxColoursProb = max(maxColoursProb, x.probsAt(p)[fourstate.Colours])
		maxWins = max(maxWins, x.historyAt(p).wins())
	}
	in.Cross(f.threats, threatened.Len()-1, gainBucket(int32(x.pieces[best].gain[k])))
	in.OneHot(f.threatenedMaterial, gainBucket(x.pieces[best].material-typicalMaterial))
	in.Cross(f.threatenedWins, kindClass[k], maxWins)
	in.OneHot(f.threatenedState, b2i(x.reach[from].Has(best))+2*b2i(x.historyAt(best).moves > 0))
	if maxColoursProb > 0 {
		in.OneHot(f.threatenedColoursProb, probBucket(int32(maxColoursProb)))
	}
}

// encodeSupport adds the features of the friends that are in reach of a piece of kind k after its move.
func (x *featureExtractor) encodeSupport(in *nn.Input, k kind, friends pointSet) {
	f := &policyFeatures.move
	var hasAlly, hasBomb bool
	var highestRank kind
	var maxDanger int32
	var maxWins int
	for p := range friends.All {
		friend := &x.pieces[p]
		switch {
		case !x.armies[x.viewer].Has(p):
			hasAlly = true
		case friend.kind == fourstate.Bomb:
			hasBomb = true
		case friend.kind <= fourstate.Marshal:
			highestRank = max(highestRank, friend.kind)
		}
		maxDanger = max(maxDanger, friend.danger)
		maxWins = max(maxWins, x.historyAt(p).wins())
	}
	in.Cross(f.support, b2i(hasBomb)+2*b2i(hasAlly), int(highestRank))
	if maxDanger > 0 {
		in.OneHot(f.guardedDanger, gainBucket(maxDanger))
	}
	if maxWins > 0 {
		in.Cross(f.escortedWins, kindClass[k], maxWins)
	}
}
