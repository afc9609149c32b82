package fourstate

// Knowledge is what one viewer can prove about every piece of a war.
type Knowledge struct {
	deployed [homePoints]Kinds // The possible kinds of each piece, living or dead, indexed by its Home.
	onBoard  [Points]Kinds     // The possible kinds of the piece that now stands on each point.
}

// Deduce works out what each piece can be, from where it was deployed, how it has
// moved and fought, whose COLOURS have shown or fallen, and what an army holds.
// The layouts are those that the viewer may see, with the zero Layout for the rest.
//
// If the view and the history do not come from the same war, the result is unreliable,
// but every piece on the board still has at least one possible kind.
func Deduce(v *View, h *History, layouts [4]Layout) *Knowledge {
	k := new(Knowledge)
	seats := h.rules.Seats()
	for slot := range fieldPoints {
		if Point(slot).Terrain() == SafeDepot {
			continue
		}
		allowed := h.rules.deployableKinds(slot)
		for _, s := range seats {
			home := s.Home(slot)
			k.deployed[home] = allowed
			k.narrow(home, h.careers[home].kindsByMovement())
			k.narrow(home, ^h.ruledOut[home])
			k.narrow(home, setOf(layouts[s][slot])) // An unseen layout has None here, which narrow ignores.
		}
	}
	for p, home := range h.homeAt {
		if home != noPiece {
			k.narrow(home, setOf(v.pieces[p].Kind)) // narrow ignores Hidden in the same way.
		}
	}
	k.propagate(h)
	for p, piece := range v.pieces {
		home := h.homeAt[p]
		switch {
		case piece.Kind != Hidden:
			k.onBoard[p] = setOf(piece.Kind) & anyKind
		case home.Field() == int(piece.Seat):
			k.onBoard[p] = k.deployed[home]
		default:
			k.onBoard[p] = anyKind // The history and the view disagree about this point.
		}
	}
	return k
}

// Possible returns the kinds that the piece now on p can be. The set is empty if p has no piece.
func (k *Knowledge) Possible(p Point) Kinds { return k.onBoard[p] }

// Deployed returns what the piece that s deployed on a layout's slot can be,
// whether it is alive or not.
func (k *Knowledge) Deployed(s Seat, slot int) Kinds { return k.deployed[s.Home(slot)] }

// narrow restricts the piece deployed on home to kinds, and reports whether that
// changed anything. Evidence that would leave it no possible kind is ignored.
func (k *Knowledge) narrow(home Point, kinds Kinds) bool {
	kinds &= k.deployed[home]
	if kinds == 0 || kinds == k.deployed[home] {
		return false
	}
	k.deployed[home] = kinds
	return true
}

// propagate is constraint propagation: it narrows the possible kinds by the outcome of each fight, and by the
// number of each kind in an army, until nothing changes.
func (k *Knowledge) propagate(h *History) {
	fights := h.rules.fightTable()
	var matched [numSeats][fieldPoints]Kinds // The latest result of matchArmy for each seat.
	for changed := true; changed; {
		changed = k.narrowByFights(h, &fights)
		for _, s := range h.rules.Seats() {
			army := k.deployed[s.Home(0):][:fieldPoints]
			if [fieldPoints]Kinds(army) == matched[s] {
				continue
			}
			matched[s] = matchArmy(h.rules.Army(), army)
			for slot, kinds := range matched[s] {
				narrowed := k.narrow(s.Home(slot), kinds)
				changed = changed || narrowed
			}
		}
	}
}

// narrowByFights narrows both pieces of every fight, and reports whether that changed anything.
func (k *Knowledge) narrowByFights(h *History, fights *fightTable) (changed bool) {
	for home := range h.careers {
		for _, fight := range h.careers[home].Fights {
			if !fight.Attacked {
				continue // The attacker's career has the same fight.
			}
			attackers, defenders := fights.consistentKinds(k.deployed[home], k.deployed[fight.Against], fight.Outcome)
			attackerChanged := k.narrow(Point(home), attackers)
			defenderChanged := k.narrow(fight.Against, defenders)
			changed = changed || attackerChanged || defenderChanged
		}
	}
	return changed
}

// deployableKinds returns the kinds that may be deployed on a layout's slot.
func (r Rules) deployableKinds(slot int) (kinds Kinds) {
	for kind := range anyKind.all {
		if r.CheckPlace(kind, Point(slot)) == nil {
			kinds |= setOf(kind)
		}
	}
	return kinds
}

// kindsByMovement returns the kinds that could have moved as c has.
func (c *Career) kindsByMovement() (kinds Kinds) {
	switch {
	case c.Turned:
		return setOf(Sapper)
	case c.Moves == 0:
		return anyKind
	}
	for kind := range anyKind.all {
		if kind.Movable() {
			kinds |= setOf(kind)
		}
	}
	return kinds
}

// A fightTable holds, by attacker and outcome, the defenders that give that outcome.
type fightTable [Hidden][Both + 1]Kinds

func (r Rules) fightTable() (t fightTable) {
	for attacker := range anyKind.all {
		for defender := range anyKind.all {
			t[attacker][r.Fight(attacker, defender)] |= setOf(defender)
		}
	}
	return t
}

// consistentKinds returns those of the attackers and the defenders that can have fought with the given outcome.
func (t *fightTable) consistentKinds(attackers, defenders Kinds, outcome Outcome) (keptAttackers, keptDefenders Kinds) {
	for attacker := range attackers.all {
		if opponents := t[attacker][outcome] & defenders; opponents != 0 {
			keptAttackers |= setOf(attacker)
			keptDefenders |= opponents
		}
	}
	return keptAttackers, keptDefenders
}
