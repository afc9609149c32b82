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
	shown   [4]Point
	defeats [4]Cause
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
	for i := range clone.careers {
		clone.careers[i].Fights = slices.Clip(clone.careers[i].Fights)
	}
	return &clone
}

// Add takes in the next report. One that fits no position is ignored.
func (h *History) Add(r Report) {
	if r.Moved {
		h.move(r)
	}
	for s := range Seat(4) {
		if r.Shown[s] != 0 {
			h.shown[s] = r.Shown[s]
		}
		if r.Defeats[s] == NoCause {
			continue
		}
		h.defeats[s] = r.Defeats[s]
		for p, home := range h.on {
			if home.Field() == int(s) {
				h.on[p] = nobody
			}
		}
	}
}

func (h *History) move(r Report) {
	from, to := r.Move.From, r.Move.To
	if from == to || h.on[from] == nobody || (h.on[to] == nobody) != (r.Outcome == Moves) {
		return
	}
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
	}
	h.on[from] = nobody
	switch {
	case r.Outcome == Loses:
	case r.Outcome == Both || h.rules.Perishes(to):
		h.on[to] = nobody
	default:
		h.on[to] = attacker.Home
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
