package fourstate

import "slices"

// A Career is everything that one piece has been seen to do.
type Career struct {
	Home   Point // Where it was deployed. This also identifies the piece.
	Moves  int
	Turned bool // It has turned on the railway, as only a SAPPER can.
	Fights []Encounter
}

// Seat returns the piece's owner.
func (c *Career) Seat() Seat { return Seat(c.Home.Field()) }

// An Encounter is one fight, from the point of view of one of the two pieces.
type Encounter struct {
	Number   int   // The number of the move, from 1.
	Against  Point // The other piece's Home.
	Attacked bool  // This piece was the one that moved.
	Outcome  Outcome
}

// A Trace holds the points that a move passed through, and its outcome.
type Trace struct {
	Route   []Point
	Outcome Outcome
}

// A History follows every piece through the public Reports of a war.
type History struct {
	rules   Rules
	moves   int
	careers [homePoints]Career // Indexed by Home.
	homeAt  [Points]Point      // The Home of the piece on each point, or noPiece.
	latest  [numSeats]Trace
	reports []Report
	// ruledOut holds, by Home, the kinds that a piece cannot be, given whose COLOURS were captured or revealed.
	ruledOut [homePoints]Kinds
}

// noPiece marks an empty point in homeAt. Its Field is Middle, so it never equals the number of a seat.
const noPiece Point = Points

// NewHistory returns the history of a war in which nobody has moved.
func NewHistory(rules Rules) *History {
	h := &History{rules: rules}
	for p := range Point(Points) {
		h.homeAt[p] = noPiece
		if rules.Plays(Seat(p.Field())) && p.Terrain() != SafeDepot {
			h.careers[p].Home = p
			h.homeAt[p] = p
		}
	}
	return h
}

// Clone returns a copy that can be added to without changing h.
func (h *History) Clone() *History {
	clone := *h
	clone.reports = slices.Clip(h.reports)
	for i := range clone.careers {
		clone.careers[i].Fights = slices.Clip(clone.careers[i].Fights)
	}
	return &clone
}

// Add records the next report. A move that is impossible in the current position is ignored.
func (h *History) Add(r Report) {
	r.Moved = r.Moved && h.isPossibleMove(r)
	if r.Moved {
		h.addMove(r)
	}
	h.reports = append(h.reports, r)
	for s := range Seat(numSeats) {
		// The COLOURS never move, so the point at which they are shown is also their Home.
		if p := r.Shown[s]; p.Field() == int(s) && p.Terrain() == BaseDepot {
			h.recordKind(p, Colours, true)
		}
		if r.Defeats[s] == NoCause {
			continue
		}
		for p, home := range h.homeAt {
			if home.Field() == int(s) {
				h.homeAt[p] = noPiece
			}
		}
	}
}

// Reports returns every report that was added, in order. Moved is false in those whose move was ignored.
func (h *History) Reports() []Report { return slices.Clone(h.reports) }

// isPossibleMove reports whether r moves an existing piece, and has a fight exactly if its destination is occupied.
func (h *History) isPossibleMove(r Report) bool {
	from, to := r.Move.From, r.Move.To
	if from == to || max(from, to) >= Points || r.Outcome > Both {
		return false
	}
	isFight := r.Outcome != Moves
	isOccupied := h.homeAt[to] != noPiece
	return h.homeAt[from] != noPiece && isFight == isOccupied
}

func (h *History) addMove(r Report) {
	from, to := r.Move.From, r.Move.To
	attacker := &h.careers[h.homeAt[from]]
	h.moves++
	points, turned := route(r.Move, h.rules, func(p Point) bool { return h.homeAt[p] != noPiece })
	h.latest[attacker.Seat()] = Trace{Route: points, Outcome: r.Outcome}
	attacker.Moves++
	attacker.Turned = attacker.Turned || turned
	if r.Outcome != Moves {
		defender := &h.careers[h.homeAt[to]]
		attacker.Fights = append(attacker.Fights,
			Encounter{Number: h.moves, Against: defender.Home, Attacked: true, Outcome: r.Outcome})
		defender.Fights = append(defender.Fights,
			Encounter{Number: h.moves, Against: attacker.Home, Outcome: r.Outcome.forDefender()})
		h.recordKind(defender.Home, Colours, r.Defeats[defender.Seat()] == Captured)
		if r.Outcome != Loses {
			h.recordDeath(defender, r)
		}
	}
	h.homeAt[from] = noPiece
	switch {
	case r.Outcome == Loses:
		h.recordDeath(attacker, r)
	case r.Outcome == Both || h.rules.Perishes(to):
		h.recordDeath(attacker, r)
		h.homeAt[to] = noPiece
	default:
		h.homeAt[to] = attacker.Home
	}
}

// recordDeath records whether a dead piece was the MARSHAL, whose death alone reveals its owner's COLOURS.
func (h *History) recordDeath(dead *Career, r Report) {
	h.recordKind(dead.Home, Marshal, r.Shown[dead.Seat()] != 0)
}

// recordKind records that the piece deployed on home is, or is not, of a kind.
func (h *History) recordKind(home Point, kind Kind, isKind bool) {
	if isKind {
		h.ruledOut[home] |= anyKind &^ setOf(kind)
	} else {
		h.ruledOut[home] |= setOf(kind)
	}
}

// Career returns the career of the piece that now stands on p, if one does.
func (h *History) Career(p Point) (Career, bool) {
	if h.homeAt[p] == noPiece {
		return Career{}, false
	}
	career := h.careers[h.homeAt[p]]
	career.Fights = slices.Clip(career.Fights)
	return career, true
}

// Latest returns the last move that s made. Its route is empty if there is none.
func (h *History) Latest(s Seat) Trace { return h.latest[s] }

// forDefender returns a fight's outcome from the defender's point of view.
func (o Outcome) forDefender() Outcome {
	switch o {
	case Wins:
		return Loses
	case Loses:
		return Wins
	}
	return o
}
