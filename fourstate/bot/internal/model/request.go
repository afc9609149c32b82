package model

import "jadewar/fourstate"

// FieldBonus says how well a prepared move suits a request to go to a seat's field. It is positive for a move into or
// towards that field and for an attack on or in it, and negative for the opposite. It is zero if that seat has no army
// or is the Onlooker.
func (e *Evaluator) FieldBonus(field seat, m fourstate.Move) int32 {
	x := &e.extractor
	for role, owner := range x.seats {
		if owner == field && x.HasArmy(owner) {
			return int32(x.fieldBonus(m, role))
		}
	}
	return 0
}

func (x *featureExtractor) fieldBonus(m fourstate.Move, role int) int {
	const (
		entryBonus        = 2
		attackBonus       = 1
		otherFightPenalty = 3
		// The ally's field is the furthest away and has nothing to attack, so only the approach can draw a piece there.
		allyApproachBonus = 2
	)
	owner := x.seats[role]
	field := x.fields[owner]
	bonus := entryBonus * (b2i(field.Has(m.To)) - b2i(field.Has(m.From)))
	// Getting nearer to the COLOURS counts, except inside a friendly field, where it would only be a retreat.
	if isEnemy(role) || !field.Has(m.To) {
		approach := min(max(int(x.toColours[role][m.From])-int(x.toColours[role][m.To]), -1), 1)
		if role == ally {
			approach *= allyApproachBonus
		}
		bonus += approach
	}
	switch {
	case x.stopsRaider(m, self), x.stopsRaider(m, ally):
		return max(bonus, 0) // No request should keep the bot from defending COLOURS.
	case x.pieceAt[m.To] == noPiece:
		return bonus
	case field.Has(m.To) || x.armies[owner].Has(m.To):
		return bonus + attackBonus
	}
	return bonus - otherFightPenalty
}
