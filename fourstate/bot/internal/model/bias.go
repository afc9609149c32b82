package model

import (
	"jadewar/fourstate"
	"jadewar/fourstate/bot/internal/nn"
)

// BiasTowards changes the logits of the prepared moves in place, to favour moves into a seat's field and attacks on or
// in it. This is how the bot follows an ally's request. It does nothing if that seat has no army or is the Onlooker.
func (e *Evaluator) BiasTowards(field seat, logits []int32) {
	x := &e.extractor
	for role, owner := range x.seats {
		if owner != field || !x.HasArmy(owner) {
			continue
		}
		for i, move := range e.moves {
			logits[i] += int32(x.fieldBonus(move, role)) * nn.One
		}
	}
}

// fieldBonus returns the whole number to add to a move's logit when the field of a role is favoured.
func (x *featureExtractor) fieldBonus(m fourstate.Move, role int) int {
	const entryBonus = 2
	owner := x.seats[role]
	field := x.fields[owner]
	bonus := entryBonus * (b2i(field.Has(m.To)) - b2i(field.Has(m.From)))
	// Getting nearer to the COLOURS counts, except inside a friendly field, where it would only be a retreat.
	if isEnemy(role) || !field.Has(m.To) {
		bonus += min(max(int(x.toColours[role][m.From])-int(x.toColours[role][m.To]), -1), 1)
	}
	switch {
	case x.pieceAt[m.To] == noPiece:
		return bonus
	case field.Has(m.To) || x.armies[owner].Has(m.To):
		return bonus + 1
	default:
		return bonus - 1 // The move starts a fight somewhere else.
	}
}
