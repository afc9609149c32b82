package fourstate

import "slices"

// A Career is the public story of one piece.
type Career struct {
	Home   Point // where it was deployed, which also names it
	Moves  int
	Turned bool // it has gone a way that only a SAPPER can
	Fights []Encounter
}

// Seat returns the piece's owner.
func (c *Career) Seat() Seat { return Seat(c.Home.Field()) }

// An Encounter is one fight, as it went for one of the two pieces.
type Encounter struct {
	Number   int   // of the move, from 1
	Against  Point // the other piece's Home
	Attacked bool  // this piece was the one that moved
	Outcome  Outcome
}

// A Trace is a move and the way that it went.
type Trace struct {
	Route   []Point
	Outcome Outcome
}

// A History follows every piece through the public Reports of a war.
type History struct {
	rules   Rules
	moves   int
	careers [Middle * fieldPoints]Career
	on      [Points]Point // the Home of the piece on each point, or nobody
	latest  [4]Trace
	reports []Report
	// ruledOut holds, by Home, what captures and the showing of COLOURS prove a piece not to be.
	ruledOut [Middle * fieldPoints]Kinds
}

const nobody Point = Points

// NewHistory returns the history of a war in which nobody has moved.
func NewHistory(rules Rules) *History {
	h := &History{rules: rules}
	for p := range Point(Points) {
		h.on[p] = nobody
		if rules.Plays(Seat(p.Field())) && p.Terrain() != SafeDepot {
			h.careers[p].Home, h.on[p] = p, p
		}
	}
	return h
}

// Clone returns a history that can go on without changing h.
func (h *History) Clone() *History {
	clone := *h
	clone.reports = slices.Clip(h.reports)
	for i := range clone.careers {
		clone.careers[i].Fights = slices.Clip(clone.careers[i].Fights)
	}
	return &clone
}

// Add takes in the next report. One that fits no position is ignored.
func (h *History) Add(r Report) {
	r.Moved = r.Moved && h.fits(r)
	if r.Moved {
		h.move(r)
	}
	h.reports = append(h.reports, r)
	for s := range Seat(4) {
		if p := r.Shown[s]; p.Field() == int(s) && p.Terrain() == BaseDepot {
			h.prove(p, Colours, true)
		}
		if r.Defeats[s] == NoCause {
			continue
		}
		for p, home := range h.on {
			if home.Field() == int(s) {
				h.on[p] = nobody
			}
		}
	}
}

// Reports returns all that was added, in order. In one whose move fitted no position, Moved is false.
func (h *History) Reports() []Report { return slices.Clone(h.reports) }

func (h *History) fits(r Report) bool {
	from, to := r.Move.From, r.Move.To
	return from != to && max(from, to) < Points && r.Outcome <= Both &&
		h.on[from] != nobody && (h.on[to] == nobody) == (r.Outcome == Moves)
}

func (h *History) move(r Report) {
	from, to := r.Move.From, r.Move.To
	attacker := &h.careers[h.on[from]]
	h.moves++
	points, turned := route(r.Move, h.rules, func(p Point) bool { return h.on[p] != nobody })
	h.latest[attacker.Seat()] = Trace{points, r.Outcome}
	attacker.Moves++
	attacker.Turned = attacker.Turned || turned
	if r.Outcome != Moves {
		defender := &h.careers[h.on[to]]
		reverse := [...]Outcome{Wins: Loses, Loses: Wins, Both: Both}[r.Outcome]
		attacker.Fights = append(attacker.Fights, Encounter{h.moves, defender.Home, true, r.Outcome})
		defender.Fights = append(defender.Fights, Encounter{h.moves, attacker.Home, false, reverse})
		h.prove(defender.Home, Colours, r.Defeats[defender.Seat()] == Captured)
		if r.Outcome != Loses {
			h.bury(defender, r)
		}
	}
	h.on[from] = nobody
	switch {
	case r.Outcome == Loses:
		h.bury(attacker, r)
	case r.Outcome == Both || h.rules.Perishes(to):
		h.bury(attacker, r)
		h.on[to] = nobody
	default:
		h.on[to] = attacker.Home
	}
}

// bury notes whether a death showed the COLOURS, as only a MARSHAL's does.
func (h *History) bury(dead *Career, r Report) {
	h.prove(dead.Home, Marshal, r.Shown[dead.Seat()] != 0)
}

// prove notes that the piece deployed on home is, or is not, of a kind.
func (h *History) prove(home Point, kind Kind, is bool) {
	if is {
		h.ruledOut[home] |= anyKind &^ only(kind)
	} else {
		h.ruledOut[home] |= only(kind)
	}
}

// Career returns the story of the piece that now stands on p, if one does.
func (h *History) Career(p Point) (Career, bool) {
	if h.on[p] == nobody {
		return Career{}, false
	}
	career := h.careers[h.on[p]]
	career.Fights = slices.Clip(career.Fights)
	return career, true
}

// Latest returns the last move that s made. Its route is empty if there is none.
func (h *History) Latest(s Seat) Trace { return h.latest[s] }
