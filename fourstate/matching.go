package fourstate

// A matching assigns one kind to each piece of an army, so that no kind is used more often than the army has it.
// The arrays are indexed by slot. The house rule of three BOMBs gives an army one more piece than it can deploy, and
// the last element is for that piece.
type matching struct {
	spare    Army // The kinds that are not assigned yet.
	possible [fieldPoints + 1]Kinds
	assigned [fieldPoints + 1]Kind
}

// matchArmy returns, by slot, the kinds that a piece has in at least one valid matching.
// It returns empty sets if there is no valid matching.
//
// This is Régin's filtering for a cardinality constraint. It first finds one bipartite matching. A piece can then
// have another kind only if that starts a cycle of exchanges, in which the last piece takes the kind that the first
// one gave up.
func matchArmy(army Army, possible []Kinds) (kinds [fieldPoints]Kinds) {
	m := matching{spare: army}
	copy(m.possible[:], possible)
	surplus := 0
	for _, count := range army {
		surplus += count
	}
	for _, candidates := range possible {
		if candidates != 0 {
			surplus--
		}
	}
	if surplus > 0 {
		// The army has more pieces than were deployed, and the one left out can be anything but the flag (Colours).
		m.possible[fieldPoints] = anyKind &^ setOf(Colours)
	}
	for slot, candidates := range m.possible {
		if candidates == 0 {
			continue
		}
		var tried Kinds
		ok := m.assign(slot, &tried)
		if !ok {
			return kinds
		}
	}
	reachable := m.reachableKinds()
	for slot, candidates := range possible {
		for kind := range candidates.all {
			if reachable[kind].Has(m.assigned[slot]) {
				kinds[slot] |= setOf(kind)
			}
		}
	}
	return kinds
}

// assign gives a slot a kind that is not in tried, and reports whether it could. If no such kind is spare, it looks
// for an augmenting path: it takes the kind from another piece, and assigns that piece again.
func (m *matching) assign(slot int, tried *Kinds) bool {
	untried := m.possible[slot] &^ *tried
	*tried |= untried
	for kind := range untried.all {
		if m.spare[kind] > 0 {
			m.spare[kind]--
			m.assigned[slot] = kind
			return true
		}
	}
	for other, kind := range m.assigned {
		if !untried.Has(kind) {
			continue
		}
		moved := m.assign(other, tried)
		if moved {
			m.assigned[slot] = kind
			return true
		}
	}
	return false
}

// reachableKinds returns, for each kind, the kinds that a chain of exchanges can lead to from it.
// It computes the transitive closure by Warshall's algorithm.
func (m *matching) reachableKinds() (reachable [Hidden]Kinds) {
	for slot, kind := range m.assigned {
		reachable[kind] |= m.possible[slot]
	}
	for via := range anyKind.all {
		for kind := range anyKind.all {
			if reachable[kind].Has(via) {
				reachable[kind] |= reachable[via]
			}
		}
	}
	return reachable
}
