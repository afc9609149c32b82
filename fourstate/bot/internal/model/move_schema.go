package model

import "jadewar/fourstate/bot/internal/nn"

// This file lists the features of the policy nets, and move_features.go computes them. A comment of the form "x × y"
// names the two values of a feature cross. Changing the order or the sizes invalidates the trained weights.

// movableClasses is the number of kind classes whose pieces can move.
const movableClasses = classBuckets - 1

// A policySchema has the features of a move in four parts. Many moves share each of the first three.
type policySchema struct {
	position    positionSchema
	mover       moverSchema
	destination destinationSchema
	move        moveSchema
	rows        int
}

var policyFeatures = func() policySchema {
	var s nn.Schema
	f := policySchema{
		position:    newPositionSchema(&s),
		mover:       newMoverSchema(&s),
		destination: newDestinationSchema(&s),
		move:        newMoveSchema(&s),
	}
	f.rows = s.Rows
	return f
}()

// A positionSchema has the features of the position as a whole.
type positionSchema struct {
	rules           ruleSchema
	ownCounts       nn.Block // the viewer's numbers of SAPPERs and GENERALs
	quietMoves      nn.Block
	lead            nn.Block // the lead in material of the viewer's side
	maxDanger       nn.Block // the greatest danger to one of the viewer's pieces
	material        nn.Grid  // role × its army's material
	raiderDistance  nn.Grid  // role × its raider's distance
	raiderKind      nn.Grid  // role × its raider's kind
	marshalAndBombs nn.Grid  // role × whether its MARSHAL is dead, and its expected BOMBs
	lastOutcome     nn.Grid  // role × the outcome of its last move, and whether that attacked the viewer
}

func newPositionSchema(s *nn.Schema) positionSchema {
	return positionSchema{
		rules:           newRuleSchema(s),
		ownCounts:       s.Block(kindBuckets),
		quietMoves:      s.Block(9),
		lead:            s.Block(gainBuckets),
		maxDanger:       s.Block(gainBuckets),
		material:        s.Grid(4, 12),
		raiderDistance:  s.Grid(4, far+1),
		raiderKind:      s.Grid(4, kindBuckets),
		marshalAndBombs: s.Grid(4, 8),
		lastOutcome:     s.Grid(4, 8),
	}
}

// A moverSchema has the features of the piece that moves.
type moverSchema struct {
	kind          nn.Block
	idleMoves     nn.Block // the number of moves since it last moved
	moves         nn.Block
	danger        nn.Block
	uncoveredRisk nn.Block // the risk to the friends that it now blocks from attack
	mobility      nn.Block // its number of legal moves
	higherEnemies nn.Block // the expected number of enemies that outrank it
	opponentRank  nn.Block // the rank of the last piece that it fought
	location      nn.Grid  // whether it has moved × its location
	exposure      nn.Grid  // its class × how much its wins and turns have revealed
	toColours     nn.Grid  // role × the distance to that role's COLOURS
	toRaider      nn.Grid  // self or ally × the distance to that role's raider
	attacker      nn.Grid  // its worst attacker's wins × the probability that this outranks it
	nearLastMove  nn.Grid  // role × its relation to that role's last move
	guardedDanger nn.Grid  // whether it is a BOMB × the greatest danger to a friend in reach
	raiderPath    nn.Grid  // a raider and its distance × the raider's detour through this point
	raiderGain    nn.Grid  // a raider and its urgency × the gain from attacking it
}

func newMoverSchema(s *nn.Schema) moverSchema {
	return moverSchema{
		kind:          s.Block(kindBuckets),
		idleMoves:     s.Block(countBuckets),
		moves:         s.Block(8),
		danger:        s.Block(gainBuckets),
		uncoveredRisk: s.Block(gainBuckets),
		mobility:      s.Block(7),
		higherEnemies: s.Block(8),
		opponentRank:  s.Block(10),
		location:      s.Grid(2, locationCount),
		exposure:      s.Grid(classBuckets, 4),
		toColours:     s.Grid(4, far+1),
		toRaider:      s.Grid(2, 7),
		attacker:      s.Grid(4, probBuckets),
		nearLastMove:  s.Grid(4, 4),
		guardedDanger: s.Grid(2, gainBuckets),
		raiderPath:    s.Grid(2*(chaseDistance+1), 4),
		raiderGain:    s.Grid(4, gainBuckets),
	}
}

// A destinationSchema has the features of the point to which a piece moves. Those whose names start with "target"
// describe the enemy on that point, if there is one.
type destinationSchema struct {
	location          nn.Block
	targetProbs       nn.Block
	targetMaterial    nn.Block
	targetThreat      nn.Block // the greatest risk from it to a friend
	blockValue        nn.Block
	field             nn.Block // the role whose field it is in, or the middle
	vacatedBy         nn.Block // the role whose last move left it
	targetColoursProb nn.Block
	targetWins        nn.Block
	toColours         nn.Grid // role × the distance to that role's COLOURS
	toRaider          nn.Grid // self or ally × the distance to that role's raider
	raiderPath        nn.Grid // a raider and its distance × the raider's detour through this point
	nearLastMove      nn.Grid // role × its relation to that role's last move
	targetActivity    nn.Grid // its number of moves × the number of moves since it last moved
}

func newDestinationSchema(s *nn.Schema) destinationSchema {
	return destinationSchema{
		location:          s.Block(locationCount),
		targetProbs:       s.Block(kindBuckets),
		targetMaterial:    s.Block(gainBuckets),
		targetThreat:      s.Block(gainBuckets),
		blockValue:        s.Block(gainBuckets),
		field:             s.Block(5),
		vacatedBy:         s.Block(4),
		targetColoursProb: s.Block(probBuckets),
		targetWins:        s.Block(5),
		toColours:         s.Grid(4, far+1),
		toRaider:          s.Grid(2, 7),
		raiderPath:        s.Grid(2*(chaseDistance+1), 4),
		nearLastMove:      s.Grid(4, 4),
		targetActivity:    s.Grid(4, 9),
	}
}

// A moveSchema has the features that depend on both the piece and its destination. The target is the enemy that the
// move attacks. An attacker is an enemy that could attack the piece afterwards. A threatened enemy is one that the
// piece could attack next. The class is that of the piece.
type moveSchema struct {
	route                 nn.Block // one point, straight or with a turn, and whether it stays in one field
	returnDelay           nn.Block // how soon the piece goes back to where it came from
	gain                  nn.Block // from attacking the target
	risk                  nn.Block // from the worst attacker
	riskReduction         nn.Block
	guardedDanger         nn.Block // the greatest danger to a friend that is then in reach
	threatenedColoursProb nn.Block
	threatenedMaterial    nn.Block
	threatenedState       nn.Block // whether the best threatened enemy was already in reach, and whether it has moved
	location              nn.Grid  // class × destination
	targetHigherProb      nn.Grid  // class × the probability that the target outranks the piece
	targetTieProb         nn.Grid  // class × the probability that both die
	targetMineProb        nn.Grid  // class × the probability that the target is a MINE
	targetWins            nn.Grid  // class × the target's wins
	attackerHigherProb    nn.Grid  // class × the probability that the worst attacker outranks the piece
	attackerBombProb      nn.Grid  // class × the probability that the worst attacker is a BOMB
	attackers             nn.Grid  // their number × the worst one's wins, moves and shelter
	threats               nn.Grid  // the number of threatened enemies × the best gain
	threatenedWins        nn.Grid  // class × the most wins of a threatened enemy
	support               nn.Grid  // whether an own BOMB or an ally is in reach × the highest own rank in reach
	escortedWins          nn.Grid  // class × the most wins of a friend in reach
	coloursChange         nn.Grid  // role × the change in distance to that role's COLOURS
	raiderChange          nn.Grid  // self or ally × the change in distance to that role's raider
	toTargets             nn.Grid  // the distance to the best enemies to attack, before × after
}

func newMoveSchema(s *nn.Schema) moveSchema {
	return moveSchema{
		route:                 s.Block(8),
		returnDelay:           s.Block(3),
		gain:                  s.Block(gainBuckets),
		risk:                  s.Block(gainBuckets),
		riskReduction:         s.Block(gainBuckets),
		guardedDanger:         s.Block(gainBuckets),
		threatenedColoursProb: s.Block(probBuckets),
		threatenedMaterial:    s.Block(gainBuckets),
		threatenedState:       s.Block(4),
		location:              s.Grid(movableClasses, locationCount),
		targetHigherProb:      s.Grid(movableClasses, probBuckets),
		targetTieProb:         s.Grid(movableClasses, probBuckets),
		targetMineProb:        s.Grid(movableClasses, probBuckets),
		targetWins:            s.Grid(movableClasses, 4),
		attackerHigherProb:    s.Grid(movableClasses, probBuckets),
		attackerBombProb:      s.Grid(movableClasses, probBuckets),
		attackers:             s.Grid(3, 12),
		threats:               s.Grid(3, gainBuckets),
		threatenedWins:        s.Grid(movableClasses, 4),
		support:               s.Grid(4, 10),
		escortedWins:          s.Grid(movableClasses, 4),
		coloursChange:         s.Grid(4, 5),
		raiderChange:          s.Grid(2, 5),
		toTargets:             s.Grid(6, 6),
	}
}
