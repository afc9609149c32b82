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
	on      [Points]*Career
	latest  [4]Trace
	shown   [4]Point
	defeats [4]Cause
}

// NewHistory returns the history of a war in which nobody has moved.
func NewHistory(rules Rules) *History {
	h := &History{rules: rules}
	for _, s := range rules.Seats() {
		for slot := range fieldPoints {
			if p := s.Home(slot); p.Terrain() != SafeDepot {
				h.careers[p].Home = p
				h.on[p] = &h.careers[p]
			}
		}
	}
	return h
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
		for p, career := range h.on {
			if career != nil && career.Seat() == s {
				h.on[p] = nil
			}
		}
	}
}

func (h *History) move(r Report) {
	from, to := r.Move.From, r.Move.To
	attacker, defender := h.on[from], h.on[to]
	if attacker == nil || (defender == nil) != (r.Outcome == Moves) {
		return
	}
	h.moves++
	points, turned := route(r.Move, h.rules, func(p Point) bool { return h.on[p] != nil })
	h.latest[attacker.Seat()] = Trace{points, r.Outcome}
	attacker.Moves++
	attacker.Turned = attacker.Turned || turned
	if defender != nil {
		reverse := [...]Outcome{Wins: Loses, Loses: Wins, Both: Both}[r.Outcome]
		attacker.Fights = append(attacker.Fights, Encounter{h.moves, defender.Home, true, r.Outcome})
		defender.Fights = append(defender.Fights, Encounter{h.moves, attacker.Home, false, reverse})
	}
	h.on[from] = nil
	switch {
	case r.Outcome == Loses:
	case r.Outcome == Both || h.rules.Perishes(to):
		h.on[to] = nil
	default:
		h.on[to] = attacker
	}
}

// Career returns the story of the piece that now stands on p, if one does.
func (h *History) Career(p Point) (Career, bool) {
	if h.on[p] == nil {
		return Career{}, false
	}
	career := *h.on[p]
	career.Fights = slices.Clip(career.Fights)
	return career, true
}

// Latest returns the last move that s made. Its route is empty if there is none.
func (h *History) Latest(s Seat) Trace { return h.latest[s] }
