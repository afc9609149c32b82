package fourstate

// A roll is one way of making up an army from pieces that can each be only some kinds.
type roll struct {
	spare    Army
	possible [fieldPoints + 1]Kinds // by slot; the last is for a piece left in the RIP
	given    [fieldPoints + 1]Kind
}

// muster returns, by slot, the kinds that a piece takes in at least one way of
// making up the army. It returns empty sets if there is no way.
//
// It finds one way. A piece can then be another kind if it starts a chain of
// exchanges that ends with some piece taking the kind that it gave up.
func muster(army Army, possible []Kinds) (kinds [fieldPoints]Kinds) {
	r := roll{spare: army}
	copy(r.possible[:], possible)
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
		r.possible[fieldPoints] = anyKind &^ only(Colours)
	}
	for slot, can := range r.possible {
		if can != 0 && !r.enlist(slot, new(Kinds)) {
			return kinds
		}
	}
	leadsTo := r.exchanges()
	for slot, can := range possible {
		for kind := range can.all {
			if leadsTo[kind].Has(r.given[slot]) {
				kinds[slot] |= only(kind)
			}
		}
	}
	return kinds
}

// enlist gives a slot a kind not yet tried, if need be by finding another for a piece that has it.
func (r *roll) enlist(slot int, tried *Kinds) bool {
	untried := r.possible[slot] &^ *tried
	*tried |= untried
	for kind := range untried.all {
		if r.spare[kind] > 0 {
			r.spare[kind]--
			r.given[slot] = kind
			return true
		}
	}
	for other, kind := range r.given {
		if untried.Has(kind) && r.enlist(other, tried) {
			r.given[slot] = kind
			return true
		}
	}
	return false
}

// exchanges returns, for each kind, those that a chain of exchanges leads to from it.
func (r *roll) exchanges() (leadsTo [Hidden]Kinds) {
	for slot, kind := range r.given {
		leadsTo[kind] |= r.possible[slot]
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
