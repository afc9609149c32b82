package model

import (
	"slices"

	"jadewar/fourstate"
)

// Facts describe what a move does, as far as its player knows. An analysis uses them to give a reason for the move.
type Facts struct {
	Kind           kind      // the kind of the piece that moves
	Target         KindProbs // what it attacks, or zeros if there is no fight
	WinProbability int32     // of the fight, in units of nn.ProbOne
	CertainGain    int32     // the least material that the fight can gain, with 100 for a MARSHAL

	TakesColours bool // It is certain to capture COLOURS.
	EndsWar      bool // It is certain to capture the last enemy COLOURS.
	Undoes       bool // It takes back the player's last move.
	StopsRaid    bool // It attacks or blocks an enemy that is near the player's COLOURS.
	HelpsAlly    bool // It attacks or blocks an enemy that is near the ally's COLOURS.
	Escapes      bool // It takes the piece out of danger.
	Covers       bool // It comes within reach of a friend that is in danger.
	Threatens    bool // It comes within reach of an enemy that is worth attacking.
	Shelters     bool // It enters a safe-depot.
	Advances     bool // It gets nearer to an enemy's COLOURS.
}

// Facts describes one of the moves that [Evaluator.PrepareMoves] returned.
func (e *Evaluator) Facts(move fourstate.Move) Facts {
	const significant = 10 // the least gain or risk that is worth mentioning, on the scale of material
	x := &e.extractor
	from, to := move.From, move.To
	k := x.pieces[from].kind
	f := Facts{
		Kind:      k,
		Undoes:    x.Repetition(move) == undoRepetition,
		StopsRaid: x.stopsRaider(move, self),
		HelpsAlly: x.stopsRaider(move, ally),
		Shelters:  x.safeDepots.Has(to),
	}
	if target, attacks := x.PieceAt(to); attacks {
		f.Target = *x.probsAt(to)
		f.CertainGain = material[fourstate.Colours]
		for _, defender := range x.belief.possible[target].List() {
			f.CertainGain = min(f.CertainGain, int32(fightGains[k][defender]))
		}
		for defender, prob := range f.Target {
			if x.rules.Fight(k, kind(defender)) == fourstate.Wins {
				f.WinProbability += int32(prob)
			}
		}
		f.TakesColours = x.belief.possible[target] == only(fourstate.Colours)
		f.EndsWar = f.TakesColours && x.enemies == x.armies[ownerOf(target)]
	}
	reach := x.reachThrough(to, from).Without(from)
	var riskAfter int32
	if !f.Shelters {
		riskAfter, _ = x.worstRisk(reach.And(x.mobileEnemies), k)
	}
	f.Escapes = x.pieces[from].danger-riskAfter >= significant
	for p := range reach.All {
		f.Covers = f.Covers || x.friends.Has(p) && x.pieces[p].danger >= significant && !x.reach[from].Has(p)
		f.Threatens = f.Threatens || x.enemies.Minus(x.safeDepots).Has(p) && x.pieces[p].gain[k] >= significant
	}
	if !x.rules.Allied(x.viewer, seat(to.Field())) {
		f.Advances = x.toColours[nextEnemy][to] < x.toColours[nextEnemy][from] ||
			x.toColours[previousEnemy][to] < x.toColours[previousEnemy][from]
	}
	return f
}

// stopsRaider reports whether a move attacks or blocks an enemy that is near the COLOURS of role self or ally.
func (x *featureExtractor) stopsRaider(m fourstate.Move, role int) bool {
	distance := x.raiderDistance[role]
	if distance > urgentDistance {
		return false
	}
	i := slices.Index(friendlyRoles[:], role)
	toRaider, toColours := int(x.toRaider[i][m.To]), int(x.toColours[role][m.To])
	if toRaider == 0 {
		return true // The move attacks the raider.
	}
	// A blocker must stand on a route to the COLOURS that is at most one move longer than the raider's shortest.
	isOnPath := toRaider+toColours <= distance+1 && toColours <= distance
	return isOnPath && m.To.Field() == int(x.seats[role]) && x.pieceAt[m.To] == noPiece
}
