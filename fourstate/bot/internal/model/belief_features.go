package model

import (
	"jadewar/fourstate"
	"jadewar/fourstate/bot/internal/nn"
)

// This file has the features of the belief net, which describe one hidden piece. A comment of the form "x × y" names
// the two values of a feature cross. Changing the order or the sizes invalidates the trained weights.

const (
	foldedCols  = (fourstate.FieldCols + 1) / 2
	foldedSlots = fourstate.FieldRows * foldedCols
	// slotPairs is the number of ways in which two slots can lie: up or down, and a distance to either side.
	slotPairs = (2*fourstate.FieldRows - 1) * fourstate.FieldCols
)

var beliefFeatures = func() beliefSchema {
	var s nn.Schema
	f := newBeliefSchema(&s)
	f.rows = s.Rows
	return f
}()

type beliefSchema struct {
	rows int // the size of the embedding table

	rules            ruleSchema
	slot             nn.Block // where it was deployed
	foldedSlot       nn.Block // that slot, with left and right counted as the same
	orientedSlot     nn.Block // that slot relative to its COLOURS, if those are known
	location         nn.Block // where it is now
	minRank          nn.Block
	maxRank          nn.Block
	unranked         nn.Block // whether it can be a MINE, a BOMB or the COLOURS
	armySize         nn.Block
	firstMoved       nn.Block
	idleMoves        nn.Block // the number of moves since it last moved
	moves            nn.Block
	longMoves        nn.Block
	escorts          nn.Block
	viewer           nn.Grid // whether the viewer is on its side × whether its COLOURS are shown
	wins             nn.Grid // its wins in attack × in defence
	lastFight        nn.Grid // the outcome and who attacked × whether the opponent had moved
	freedom          nn.Grid // the empty points beside a piece that has not moved × the move number
	opponentSlot     nn.Grid // whether it attacked × where its opponent was deployed
	opponent         enemySchema
	previousOpponent enemySchema
	fled             enemySchema
	approached       enemySchema
	stayed           enemySchema
	layoutPiece      nn.Grid // the offset to another slot × the category of that piece
	layoutNeighbour  nn.Grid // the row of an adjacent slot × whether that piece lives and has won
}

func newBeliefSchema(s *nn.Schema) beliefSchema {
	return beliefSchema{
		rules:            newRuleSchema(s),
		slot:             s.Block(Slots),
		foldedSlot:       s.Block(foldedSlots),
		orientedSlot:     s.Block(Slots),
		location:         s.Block(locationCount),
		minRank:          s.Block(10),
		maxRank:          s.Block(10),
		unranked:         s.Block(8),
		armySize:         s.Block(9),
		firstMoved:       s.Block(countBuckets),
		idleMoves:        s.Block(countBuckets),
		moves:            s.Block(9),
		longMoves:        s.Block(7),
		escorts:          s.Block(5),
		viewer:           s.Grid(2, 2),
		wins:             s.Grid(5, 4),
		lastFight:        s.Grid(8, 2),
		freedom:          s.Grid(4, countBuckets),
		opponentSlot:     s.Grid(2, foldedSlots),
		opponent:         newEnemySchema(s, 8),
		previousOpponent: newEnemySchema(s, 8),
		fled:             newEnemySchema(s, 3),
		approached:       newEnemySchema(s, 3),
		stayed:           newEnemySchema(s, 3),
		layoutPiece:      s.Grid(slotPairs, layoutCategories),
		layoutNeighbour:  s.Grid(5, 4),
	}
}

// An enemySchema has the features of an enemy that the piece has fought or reacted to. The context is the outcome of
// the fight, or the enemy's wins at the time of the reaction.
type enemySchema struct {
	kind       nn.Grid  // context × the enemy's kind, if that is known
	wins       nn.Grid  // context × the enemy's wins
	victimRank nn.Grid  // whether the enemy's last victim was of the piece's army × the victim's rank
	count      nn.Block // how often the piece reacted in this way
}

func newEnemySchema(s *nn.Schema, contexts int) enemySchema {
	return enemySchema{
		kind:       s.Grid(contexts, kindBuckets),
		wins:       s.Grid(contexts, 4),
		victimRank: s.Grid(2, 10),
		count:      s.Block(7),
	}
}

// EncodePiece adds a sample for a hidden piece to the belief net's input. The net gives a logit for each kind.
func (bl *Belief) EncodePiece(in *nn.Input, b *Board, id PieceID) {
	const piecesPerBucket = 3
	f := &beliefFeatures
	h := &b.histories[id]
	owner := ownerOf(id)
	f.rules.encode(in, b)
	in.OneHot(f.slot, id.Slot())
	in.OneHot(f.foldedSlot, foldSlot(id.Slot()))
	var coloursOnRight [4]bool
	coloursOnRight[owner] = bl.possible[owner.Home(rightBaseSlot)] == only(fourstate.Colours)
	ownerView := b.perspectiveOf(owner, coloursOnRight)
	if coloursOnRight[owner] || bl.possible[owner.Home(leftBaseSlot)] == only(fourstate.Colours) {
		in.OneHot(f.orientedSlot, ownerView.location(id))
	}
	in.OneHot(f.minRank, minRank(bl.possible[id]))
	in.OneHot(f.maxRank, maxRank(bl.possible[id]))
	in.OneHot(f.unranked, unrankedBits(bl.possible[id]))
	in.OneHot(f.armySize, b.armies[owner].Len()/piecesPerBucket)
	in.Cross(f.viewer, b2i(bl.viewer >= 0 && b.rules.Allied(bl.viewer, owner)), b2i(b.coloursShown[owner]))
	if h.moves > 0 {
		in.OneHot(f.location, ownerView.location(h.at))
		in.OneHot(f.firstMoved, countBucket(int(h.firstMoved)))
		in.OneHot(f.idleMoves, countBucket(b.moveCount-int(h.lastMoved))*b2i(h.alive))
		in.OneHot(f.moves, countBucket(int(h.moves)))
		in.OneHot(f.longMoves, countBucket(int(h.longMoves)))
		in.OneHot(f.escorts, countBucket(int(h.escorts)))
	} else if h.alive {
		in.Cross(f.freedom, b.neighbours[id].Minus(b.occupied).Len(), countBucket(b.moveCount))
	}
	if h.opponent != noPiece {
		// Two values are packed into one: the outcome, and whether the piece attacked.
		context := 2*int(h.outcome) + b2i(h.wasAttacker)
		in.Cross(f.wins, int(h.attackWins), int(h.defenceWins))
		in.Cross(f.lastFight, context, b2i(b.histories[h.opponent].moves > 0))
		in.Cross(f.opponentSlot, b2i(h.wasAttacker), foldSlot(h.opponent.Slot()))
		f.opponent.encode(in, b, bl, id, h.opponent, context)
	}
	if h.previousOpponent != noPiece {
		f.previousOpponent.encode(in, b, bl, id, h.previousOpponent, 0)
	}
	f.fled.encodeReaction(in, b, bl, id, h.fled)
	f.approached.encodeReaction(in, b, bl, id, h.approached)
	f.stayed.encodeReaction(in, b, bl, id, h.stayed)
	bl.encodeLayout(in, b, id)
	// The sample is a single part, which builds on no earlier parts.
	in.AddSample(in.EndPart(nn.EmptyPart, nn.EmptyPart))
}

// foldSlot returns the same number for a slot and for its mirror image.
func foldSlot(slot int) int {
	row, col := slot/fourstate.FieldCols, slot%fourstate.FieldCols
	return row*foldedCols + min(col, fourstate.FieldCols-1-col)
}

func (f *enemySchema) encodeReaction(in *nn.Input, b *Board, belief *Belief, id PieceID, r reaction) {
	if r.count > 0 {
		in.OneHot(f.count, countBucket(int(r.count)))
		f.encode(in, b, belief, id, r.enemy, int(r.enemyWins))
	}
}

func (f *enemySchema) encode(in *nn.Input, b *Board, belief *Belief, id, enemy PieceID, context int) {
	h := &b.histories[enemy]
	in.Cross(f.kind, context, int(knownKind(belief.possible[enemy])))
	in.Cross(f.wins, context, h.wins())
	// The piece's owner could estimate the enemy's rank from what the enemy had beaten before.
	victim := h.opponent
	if victim == id || !h.alive { // Its last fight was against this piece, or was not a win.
		victim = h.previousOpponent
	}
	if victim != noPiece {
		in.Cross(f.victimRank, b2i(ownerOf(victim) == ownerOf(id)), midRank(belief.possible[victim]))
	}
}

// encodeLayout adds what is known about the rest of the piece's layout. Players deploy pieces in patterns, such as a
// BOMB behind a high rank, so each piece is evidence about the others.
func (bl *Belief) encodeLayout(in *nn.Input, b *Board, id PieceID) {
	const cols = fourstate.FieldCols
	f := &beliefFeatures
	firstID := ownerOf(id).Home(0)
	row, col := id.Slot()/cols, id.Slot()%cols
	for slot, possible := range bl.possible[firstID:][:Slots] {
		if possible == 0 || slot == id.Slot() {
			continue
		}
		down, across := slot/cols-row, max(slot%cols-col, col-slot%cols)
		if category := layoutCategory(possible); category != uninformative {
			in.Cross(f.layoutPiece, (down+fourstate.FieldRows-1)*cols+across, category)
		}
		isAdjacent := across+max(down, -down) == 1
		if other := &b.histories[firstID+PieceID(slot)]; isAdjacent && (other.moves > 0 || other.opponent != noPiece) {
			in.Cross(f.layoutNeighbour, down+1, 2*b2i(other.alive)+b2i(other.wins() > 0))
		}
	}
}

// The categories of what is known about another piece in a layout.
const (
	knownSapper = iota
	knownBomb
	knownMarshal
	likelyMine
	highRank
	lowRank
	layoutCategories
	uninformative = -1
)

func layoutCategory(possible kindSet) int {
	switch {
	case possible == only(fourstate.Colours):
		return uninformative
	case possible == only(fourstate.Sapper):
		return knownSapper
	case possible == only(fourstate.Bomb):
		return knownBomb
	case possible == only(fourstate.Marshal):
		return knownMarshal
	case possible&rankedKinds == 0, minRank(possible) >= int(fourstate.General) && possible.Has(fourstate.Mine):
		return likelyMine
	case minRank(possible) >= int(fourstate.Brigadier):
		return highRank
	case maxRank(possible) <= int(fourstate.Colonel):
		return lowRank
	}
	return uninformative
}
