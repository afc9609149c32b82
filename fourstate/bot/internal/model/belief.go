package model

import (
	"jadewar/fourstate"
	"jadewar/fourstate/bot/internal/nn"
)

// Odds gives the chance of each kind, out of [nn.Certain].
type Odds [fourstate.Hidden]int16

// A Belief is what one viewer can prove of each piece, and the odds within that. A copy is independent.
type Belief struct {
	viewer   seat
	kinds    [nobody + 1]kinds
	likely   [nobody][fourstate.Hidden]uint16 // the net's odds, before the army's make-up is counted
	odds     [nobody + 1]Odds
	scale    [4][fourstate.Hidden]uint32 // by army: what makes each kind as common as it must be
	narrowed points                      // whose kinds have changed since settle
	stale    points                      // who the net should look at again
	owed     [4]uint8                    // rounds of balancing
	rota     ID
}

const (
	roundsAfterNews = 3
	roundsInFull    = 24
	rotaStep        = 3 // pieces looked at again on each turn, since news of one bears on its neighbours
	scaleOne        = 1 << 16
)

// newBelief returns what an onlooker knows before the first move.
func newBelief(b *Board) Belief {
	f := Belief{viewer: fourstate.Onlooker}
	for id := range nobody {
		if b.stories[id].exists {
			f.kinds[id] = placeable(b.rules, id)
		}
	}
	return f
}

func placeable(rules fourstate.Rules, p point) (can kinds) {
	if p.Slot() == benched {
		return anyKind &^ only(fourstate.Colours)
	}
	for k := fourstate.Sapper; k < fourstate.Hidden; k++ {
		can |= kinds(one(rules.Habit(k, p.Slot()) > 0)) << k
	}
	return can
}

// Possible returns what a piece can be.
func (f *Belief) Possible(id ID) fourstate.Kinds { return f.kinds[id] }

// Odds returns a piece's odds as they were last weighed.
func (f *Belief) Odds(id ID) Odds { return f.odds[id] }

// weigh works out every piece's odds afresh.
func (m *Mind) weigh(b *Board, f *Belief) {
	for s := range f.scale {
		f.stale, f.owed[s] = f.stale.Or(b.fields[s]), roundsInFull
		for k := range f.scale[s] {
			f.scale[s][k] = scaleOne
		}
	}
	m.reweigh(b, f)
}

// reweigh brings the odds near enough to date for a move in a search or in training.
func (m *Mind) reweigh(b *Board, f *Belief) {
	for n, tries := 0, 0; n < rotaStep && tries < Slots; tries++ {
		f.rota = (f.rota + 7) % nobody
		if b.stories[f.rota].alive && !certain(f.kinds[f.rota]) {
			f.stale, n = f.stale.With(f.rota), n+1
		}
	}
	m.input.Reset()
	m.asked = m.asked[:0]
	for id := range f.stale.All {
		switch can := f.kinds[id]; {
		case can == 0 || !b.Fights(seat(id.Field())):
		case certain(can):
			f.odds[id] = Odds{}
			f.odds[id][lowest(can)] = nn.Certain
		default:
			f.Describe(&m.input, b, id)
			m.asked, f.owed[id.Field()] = append(m.asked, id), max(f.owed[id.Field()], 1)
		}
	}
	f.stale = points{}
	for i, logits := range m.Run(m.Belief, &m.input) {
		id, top := m.asked[i], int16(-nn.Certain)
		for left := f.kinds[id]; left != 0; left &= left - 1 {
			top = max(top, logits[lowest(left)])
		}
		clear(f.likely[id][:])
		for left := f.kinds[id]; left != 0; left &= left - 1 {
			k := lowest(left)
			f.likely[id][k] = uint16(nn.Exp(int32(logits[k])-int32(top))/2 + 1)
		}
	}
	for s := range seat(4) {
		if f.owed[s] > 0 && b.Fights(s) {
			f.balance(b, s)
		}
	}
}

// balance scales an army's odds until each kind is expected about as often as the army holds it (Sinkhorn's method).
func (f *Belief) balance(b *Board, s seat) {
	army, scale := f.unplaced(b, s), &f.scale[s]
	for ; f.owed[s] > 0; f.owed[s]-- {
		var expected [fourstate.Hidden]uint64
		for id := s.Home(0); id.Field() == int(s); id++ {
			if certain(f.kinds[id]) {
				continue
			}
			var weights [fourstate.Hidden]uint64
			var sum uint64
			for k, likely := range &f.likely[id] {
				weights[k] = uint64(likely) * uint64(scale[k])
				sum += weights[k]
			}
			share, odds := nn.Certain<<48/max(sum, 1), &f.odds[id]
			for k, weight := range &weights {
				chance := weight * share >> 48
				odds[k] = int16(chance)
				expected[k] += chance
			}
		}
		for k, left := range army {
			if left > 0 {
				scale[k] = uint32(min(max(uint64(scale[k])*uint64(left)*nn.Certain/(expected[k]+16), 1<<4), 1<<28))
			}
		}
	}
}

// coloursRight says, for each seat, whether its COLOURS are more likely on the right.
func (f *Belief) coloursRight() (right [4]bool) {
	for s := range seat(4) {
		right[s] = f.odds[s.Home(rightBase)][fourstate.Colours] > f.odds[s.Home(leftBase)][fourstate.Colours]
	}
	return right
}
