package fourstate

import (
	"math/bits"
	"slices"
)

// Knowledge is what one viewer can prove about every piece of a war.
type Knowledge struct {
	deployed [Middle * fieldPoints]Kinds // by Home, living or dead
	standing [Points]Kinds
}

// Deduce works out what each piece can be, from where it was deployed, how it has
// moved and fought, whose COLOURS have shown or fallen, and what an army holds.
// The layouts are those that the viewer may see, with the zero Layout for the rest.
//
// If the view and the history are not of one war the answers mean little, but
// every piece on the board can still be something.
func Deduce(v *View, h *History, layouts [4]Layout) *Knowledge {
	k := new(Knowledge)
	seats := h.rules.Seats()
	for slot := range fieldPoints {
		if Point(slot).Terrain() == SafeDepot {
			continue
		}
		allowed := h.rules.placeable(slot)
		for _, s := range seats {
			home := s.Home(slot)
			k.deployed[home] = allowed
			k.narrow(home, h.careers[home].movers())
			k.narrow(home, ^h.ruledOut[home])
			k.narrow(home, only(layouts[s][slot]))
		}
	}
	for p, home := range h.on {
		if home != nobody {
			k.narrow(home, only(v.pieces[p].Kind))
		}
	}
	k.settle(h)
	for p, piece := range v.pieces {
		switch home := h.on[p]; {
		case piece.Kind != Hidden:
			k.standing[p] = only(piece.Kind) & anyKind
		case home.Field() == int(piece.Seat):
			k.standing[p] = k.deployed[home]
		default:
			k.standing[p] = anyKind
		}
	}
	return k
}

// Possible returns what the piece now on p can be, which is nothing if p is empty.
func (k *Knowledge) Possible(p Point) Kinds { return k.standing[p] }

// Deployed returns what the piece that s deployed on a layout's slot can be,
// whether it is alive or not.
func (k *Knowledge) Deployed(s Seat, slot int) Kinds { return k.deployed[s.Home(slot)] }

// narrow keeps the piece deployed on home to some kinds, and reports whether that
// changed anything. Evidence that would leave it nothing to be is ignored.
func (k *Knowledge) narrow(home Point, kinds Kinds) bool {
	kinds &= k.deployed[home]
	if kinds == 0 || kinds == k.deployed[home] {
		return false
	}
	k.deployed[home] = kinds
	return true
}

// settle narrows the kinds by each fight and by each army's make-up, until nothing changes.
func (k *Knowledge) settle(h *History) {
	fights := h.rules.fightTable()
	var matched [4][fieldPoints]Kinds
	for news := true; news; {
		news = false
		for home := range h.careers {
			for _, e := range h.careers[home].Fights {
				if e.Attacked {
					attackers, defenders := fights.explain(k.deployed[home], k.deployed[e.Against], e.Outcome)
					news = k.narrow(Point(home), attackers) || news
					news = k.narrow(e.Against, defenders) || news
				}
			}
		}
		for _, s := range h.rules.Seats() {
			army := k.deployed[s.Home(0):][:fieldPoints]
			if [fieldPoints]Kinds(army) == matched[s] {
				continue
			}
			matched[s] = matchArmy(h.rules.Army(), army)
			for slot, kinds := range matched[s] {
				news = k.narrow(s.Home(slot), kinds) || news
			}
		}
	}
}

// placeable returns what may be deployed on a layout's slot.
func (r Rules) placeable(slot int) (kinds Kinds) {
	for kind := range anyKind.all {
		if r.CheckPlace(kind, Point(slot)) == nil {
			kinds |= only(kind)
		}
	}
	return kinds
}

// movers returns the kinds that could have moved as c has.
func (c *Career) movers() (kinds Kinds) {
	switch {
	case c.Turned:
		return only(Sapper)
	case c.Moves == 0:
		return anyKind
	}
	for kind := range anyKind.all {
		if kind.Movable() {
			kinds |= only(kind)
		}
	}
	return kinds
}

// A fightTable holds, by attacker and outcome, the defenders that give that outcome.
type fightTable [Hidden][Both + 1]Kinds

func (r Rules) fightTable() (t fightTable) {
	for attacker := range anyKind.all {
		for defender := range anyKind.all {
			t[attacker][r.Fight(attacker, defender)] |= only(defender)
		}
	}
	return t
}

// explain returns those of the attackers and defenders that could have fought to an outcome.
func (t *fightTable) explain(attackers, defenders Kinds, outcome Outcome) (a, d Kinds) {
	for attacker := range attackers.all {
		if fits := t[attacker][outcome] & defenders; fits != 0 {
			a, d = a|only(attacker), d|fits
		}
	}
	return a, d
}

// Kinds is a set of [Kind]. Bit k stands for the kind k.
type Kinds uint16

// anyKind holds all that a piece can be.
const anyKind Kinds = 1<<Hidden - 1<<Sapper

func only(kind Kind) Kinds { return 1 << kind }

// Has reports whether kind is in the set.
func (s Kinds) Has(kind Kind) bool { return s&only(kind) != 0 }

// List returns the kinds in the set, in ascending order.
func (s Kinds) List() []Kind {
	return slices.AppendSeq(make([]Kind, 0, bits.OnesCount16(uint16(s))), s.all)
}

func (s Kinds) all(yield func(Kind) bool) {
	for s != 0 && yield(Kind(bits.TrailingZeros16(uint16(s)))) {
		s &= s - 1
	}
}
