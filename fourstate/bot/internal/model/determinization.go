package model

import "jadewar/fourstate"

// A Determinization is a war in which the kind of every piece is fixed, together with what each seat believes in it.
// In a search the hidden kinds are guesses from a [Sampler], and in training they are the true ones. A copy is
// independent of the original.
type Determinization struct {
	Board
	War     fourstate.War
	kinds   [noPiece + 1]kind
	beliefs [4]Belief
}

// StartWar returns a war before its first move, with the true kinds and the belief of every seat.
func (e *Evaluator) StartWar(rules fourstate.Rules, layouts [4]fourstate.Layout) (*Determinization, error) {
	d, err := deploy(rules, layouts)
	if err != nil {
		return nil, err
	}
	public := initialBelief(&d.Board)
	for _, s := range rules.Seats() {
		d.initBelief(s, &public)
		e.recomputeBelief(&d.Board, &d.beliefs[s])
	}
	return d, nil
}

// UpdateBeliefs updates the probabilities of every seat. Calling it before d is copied for several playouts saves each
// of them from repeating the work.
func (e *Evaluator) UpdateBeliefs(d *Determinization) {
	for s := range seat(4) {
		if d.HasArmy(s) {
			e.updateBelief(&d.Board, &d.beliefs[s])
		}
	}
}

// deploy returns a war before its first move, with empty beliefs.
func deploy(rules fourstate.Rules, layouts [4]fourstate.Layout) (*Determinization, error) {
	war, err := fourstate.New(rules, layouts)
	if err != nil {
		return nil, err
	}
	d := &Determinization{Board: startingBoard(rules), War: *war}
	for _, s := range rules.Seats() {
		copy(d.kinds[s.Home(0):], layouts[s][:])
		// One piece is spare under the three-bombs rule, and otherwise none is.
		for _, k := range rules.Spare(layouts[s]).List() {
			d.kinds[s.Home(reserveSlot)] = k
		}
	}
	return d, nil
}

// initBelief sets a seat's belief to the public one plus the kinds that the seat may see.
func (d *Determinization) initBelief(viewer seat, public *Belief) {
	belief := &d.beliefs[viewer]
	*belief = *public
	belief.viewer = viewer
	for owner := range seat(4) {
		if !d.rules.Plays(owner) || !d.War.Sees(viewer, owner) {
			continue
		}
		for id := owner.Home(0); ownerOf(id) == owner; id++ {
			belief.reveal(id, d.kinds[id])
		}
	}
	belief.propagate(&d.Board)
}

// Belief returns what a seat believes.
func (d *Determinization) Belief(s seat) *Belief { return &d.beliefs[s] }

// Kind returns the kind of a piece.
func (d *Determinization) Kind(id PieceID) fourstate.Kind { return d.kinds[id] }

func (d *Determinization) kindAt(p point) kind { return d.kinds[d.pieceAt[p]] }

// Play makes a legal move, and then skips any seats that cannot move.
func (d *Determinization) Play(m fourstate.Move) {
	d.Observe(d.War.PlayListed(m))
	d.SkipStuckSeats()
}

// SkipStuckSeats passes the turn on until it reaches a seat that can move, or the war ends.
func (d *Determinization) SkipStuckSeats() {
	for d.War.Stuck() {
		report, _ := d.War.Skip() // Skip fails only when the war is over, and then no seat is stuck.
		d.Observe(report)
	}
}

// Observe updates the board and the beliefs with a report that d.War has just returned.
func (d *Determinization) Observe(r fourstate.Report) {
	d.apply(r)
	for s := range seat(4) {
		if d.HasArmy(s) {
			d.beliefs[s].observe(&d.Board, &r)
		}
	}
}
