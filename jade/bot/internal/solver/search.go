package solver

import "slices"

// A ranked choice has its lead: how many more colourings it wins than the other colour would.
type ranked struct {
	choice
	lead int
}

// choices appends t's choices to list, the most promising first. If asked, it leaves out a colour
// that never does better than the other, and then the wait too, which does no better either.
func (t table) choices(list []ranked, prune bool) []ranked {
	add := func(c ranked) {
		i := len(list)
		for list = append(list, c); i > 0 && list[i-1].lead < c.lead; i-- {
			list[i] = list[i-1]
		}
		list[i] = c
	}
	for cell := range t.cells {
		o, x := t.gains(cell)
		if o > 0 || !prune {
			add(ranked{choice(2 * cell), o - x})
		}
		if x > 0 || !prune {
			add(ranked{choice(2*cell + 1), x - o})
		}
	}
	if t.spare && len(list) == 2*t.cells {
		add(ranked{wait, 0})
	}
	return list
}

// wins reports whether the player on turn wins. It overwrites t and room.
// Once the solver has halted the answer means nothing.
func (s *Solver) wins(t table, room []uint64) bool {
	if s.halted(nodeWork + len(t.words)) {
		return false
	}
	t = t.trimmed()
	won, hash := t.digest()
	// With each move a player can rule out at least half of the colourings that they would lose.
	if lost := 1<<t.cells - won; lost < 1<<((t.cells+1)/2) {
		return true
	}
	if won < 1<<(t.cells/2) {
		return false
	}
	slot := &s.known[hash>>1&uint64(len(s.known)-1)]
	if *slot>>1 == hash>>1 {
		return *slot&1 == 1
	}
	var list [2*MaxCells + 1]ranked
	_, wins := s.winning(t, t.choices(list[:0], true), room)
	if !s.halt {
		*slot = hash &^ 1
		if wins {
			*slot |= 1
		}
	}
	return wins
}

// winning returns the first of the choices that wins.
func (s *Solver) winning(t table, choices []ranked, room []uint64) (choice, bool) {
	for i, c := range choices {
		if c.choice != wait && slices.ContainsFunc(choices[:i], func(lost ranked) bool {
			return lost.choice != wait && lost.choice/2 != c.choice/2 && t.covers(lost.choice, c.choice)
		}) {
			continue
		}
		next := t.after(c.choice, room)
		if !s.wins(next, room[len(next.words):]) {
			return c.choice, true
		}
	}
	return wait, false
}
