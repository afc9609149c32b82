package model

import "jadewar/fourstate"

// A World is a war with every rank known, and what each seat believes in it. A copy is independent.
type World struct {
	Board
	War     fourstate.War
	ranks   [nobody + 1]kind
	beliefs [4]Belief
}

// NewWorld starts a war.
func (m *Mind) NewWorld(rules fourstate.Rules, layouts [4]fourstate.Layout) (*World, error) {
	w, err := deploy(rules, layouts)
	if err != nil {
		return nil, err
	}
	public := newBelief(&w.Board)
	for _, s := range rules.Seats() {
		w.seat(s, &public)
		m.weigh(&w.Board, &w.beliefs[s])
	}
	return w, nil
}

// Prospects returns seat 0's chances before the first move, leaving aside what its enemies would guess. It is zero if a layout is illegal.
func (m *Mind) Prospects(rules fourstate.Rules, layouts [4]fourstate.Layout) Chances {
	w, err := deploy(rules, layouts)
	if err != nil {
		return Chances{}
	}
	return m.Value(w, 0)
}

// Prepare does the work that every playout in a world would begin with.
func (m *Mind) Prepare(w *World) {
	for s := range seat(4) {
		if w.Fights(s) {
			m.reweigh(&w.Board, &w.beliefs[s])
		}
	}
}

func deploy(rules fourstate.Rules, layouts [4]fourstate.Layout) (*World, error) {
	war, err := fourstate.New(rules, layouts)
	if err != nil {
		return nil, err
	}
	w := &World{Board: startingBoard(rules), War: *war}
	for _, s := range rules.Seats() {
		copy(w.ranks[s.Home(0):], layouts[s][:])
		for _, k := range rules.Spare(layouts[s]).List() {
			w.ranks[s.Home(benched)] = k
		}
	}
	return w, nil
}

// seat gives s what is public, and the ranks that it may see.
func (w *World) seat(s seat, public *Belief) {
	f := &w.beliefs[s]
	*f = *public
	f.viewer = s
	for owner := range seat(4) {
		if !w.rules.Plays(owner) || !w.War.Sees(s, owner) {
			continue
		}
		for id := owner.Home(0); id.Field() == int(owner); id++ {
			f.reveal(id, w.ranks[id])
		}
	}
	f.settle(&w.Board)
}

// reveal tells the viewer what a piece is, whatever they had deduced.
func (f *Belief) reveal(id ID, k kind) {
	if k != fourstate.None && k != fourstate.Hidden && f.kinds[id] != only(k) {
		f.kinds[id], f.narrowed = only(k), f.narrowed.With(id)
	}
}

// Belief returns what a seat believes.
func (w *World) Belief(s seat) *Belief { return &w.beliefs[s] }

// Rank returns what a piece is.
func (w *World) Rank(id ID) fourstate.Kind { return w.ranks[id] }

// Play makes a legal move, and skips whoever is then left without one.
func (w *World) Play(m fourstate.Move) {
	w.Take(w.War.PlayListed(m))
	w.SkipStuck()
}

// SkipStuck passes the turn on to a seat that can move.
func (w *World) SkipStuck() {
	for w.War.Stuck() {
		report, _ := w.War.Skip() // It fails only once the war is over.
		w.Take(report)
	}
}

// Take tells everyone of a report that w.War has just given.
func (w *World) Take(r fourstate.Report) {
	w.apply(r)
	for s := range seat(4) {
		if w.Fights(s) {
			w.beliefs[s].observe(&w.Board, &r)
		}
	}
}
