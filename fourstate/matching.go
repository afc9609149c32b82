package fourstate

// A matching is one way of making up an army from pieces that can each be only some kinds.
type matching struct {
	spare    Army
	possible [fieldPoints + 1]Kinds // by slot; the last is for a piece left in the RIP
	given    [fieldPoints + 1]Kind
}

// matchArmy returns, by slot, the kinds that a piece takes in at least one way of
// making up the army. It returns empty sets if there is no way.
//
// It finds one way. A piece can then be another kind if it starts a chain of
// exchanges that ends with some piece taking the kind that it gave up.
func matchArmy(army Army, possible []Kinds) (kinds [fieldPoints]Kinds) {
	m := matching{spare: army}
	copy(m.possible[:], possible)
	surplus := 0
	for _, count := range army {
		surplus += count
	}
	for _, can := range possible {
		if can != 0 {
			surplus--
		}
	}
	if surplus > 0 {
		m.possible[fieldPoints] = anyKind &^ only(Colours)
	}
	for slot, can := range m.possible {
		if can == 0 {
			continue
		}
		assigned := m.assign(slot, new(Kinds))
		if !assigned {
			return kinds
		}
	}
	leadsTo := m.exchanges()
	for slot, can := range possible {
		for kind := range can.all {
			if leadsTo[kind].Has(m.given[slot]) {
				kinds[slot] |= only(kind)
			}
		}
	}
	return kinds
}

// assign gives a slot a kind not yet tried, if need be by finding another for a piece that has it.
func (m *matching) assign(slot int, tried *Kinds) bool {
	untried := m.possible[slot] &^ *tried
	*tried |= untried
	for kind := range untried.all {
		if m.spare[kind] > 0 {
			m.spare[kind]--
			m.given[slot] = kind
			return true
		}
	}
	for other, kind := range m.given {
		if !untried.Has(kind) {
			continue
		}
		moved := m.assign(other, tried)
		if moved {
			m.given[slot] = kind
			return true
		}
	}
	return false
}

// exchanges returns, for each kind, those that a chain of exchanges leads to from it.
func (m *matching) exchanges() (leadsTo [Hidden]Kinds) {
	for slot, kind := range m.given {
		leadsTo[kind] |= m.possible[slot]
	}
	for via := range anyKind.all {
		for kind := range anyKind.all {
			if leadsTo[kind].Has(via) {
				leadsTo[kind] |= leadsTo[via]
			}
		}
	}
	return leadsTo
}
