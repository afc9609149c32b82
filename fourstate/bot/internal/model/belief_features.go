package model

import (
	"jadewar/fourstate"
	"jadewar/fourstate/bot/internal/nn"
)

// pieceRows is what the belief net is told of a piece.
var pieceRows = func() (r struct {
	nn.Schema
	ruleRows
	home, folded, oriented, place, low, high, unranked, army, first, idle, moves, rides, escorts nn.Block
	viewed, wins, ending, room, foeHome                                                          nn.Grid
	foes                                                                                         [2]otherRows
	manners                                                                                      [3]otherRows
	fellow, neighbour                                                                            nn.Grid
},
) {
	s := &r.Schema
	r.ruleRows = newRuleRows(s)
	r.home, r.folded, r.oriented, r.place = s.Block(Slots), s.Block(18), s.Block(Slots), s.Block(places)
	r.low, r.high, r.unranked, r.army = s.Block(10), s.Block(10), s.Block(8), s.Block(9)
	r.first, r.idle, r.moves, r.rides, r.escorts = s.Block(countSteps), s.Block(countSteps), s.Block(9), s.Block(7), s.Block(5)
	r.viewed, r.wins, r.ending, r.room, r.foeHome = s.Grid(2, 2), s.Grid(5, 4), s.Grid(8, 2), s.Grid(4, countSteps), s.Grid(2, 18)
	for i := range r.foes {
		r.foes[i] = newOtherRows(s, 8)
	}
	for i := range r.manners {
		r.manners[i] = newOtherRows(s, 3)
	}
	r.fellow, r.neighbour = s.Grid(11*5, fellowStates), s.Grid(5, 4)
	return r
}()

// otherRows describe another piece that has had to do with this one.
type otherRows struct {
	kind, wins, victim nn.Grid
	times              nn.Block
}

func newOtherRows(s *nn.Schema, ways int) otherRows {
	return otherRows{s.Grid(ways, kindCount), s.Grid(ways, 4), s.Grid(2, 10), s.Block(7)}
}

func (r *otherRows) describe(in *nn.Input, b *Board, f *Belief, id, other ID, way int) {
	story := &b.stories[other]
	in.Cross(r.kind, way, provedKind(f.kinds[other]))
	in.Cross(r.wins, way, story.wins())
	// What the other piece had beaten is what this one's owner knew of it.
	victim := story.foe
	if victim == id || !story.alive {
		victim = story.oldFoe
	}
	if victim != nobody {
		in.Cross(r.victim, one(victim.Field() == id.Field()), (lowRank(f.kinds[victim])+highRank(f.kinds[victim]))/2)
	}
}

const fellowStates = 6

// fellowState sorts what is known of another piece of the same army. It is negative if that says little.
func fellowState(can kinds) int {
	switch {
	case can == 0, can == only(fourstate.Colours):
		return -1
	case can == only(fourstate.Sapper):
		return 0
	case can == only(fourstate.Bomb):
		return 1
	case can == only(fourstate.Marshal):
		return 2
	case can&ranks == 0 || lowRank(can) >= int(fourstate.General) && can.Has(fourstate.Mine):
		return 3
	case lowRank(can) >= int(fourstate.Brigadier):
		return 4
	case highRank(can) <= int(fourstate.Colonel):
		return 5
	}
	return -1
}

func folded(slot int) int { return slot/5*3 + min(slot%5, 4-slot%5) }

// Describe adds a hidden piece as a case for the belief net, whose outputs are by kind.
func (f *Belief) Describe(in *nn.Input, b *Board, id ID) {
	r, story, can, owner := &pieceRows, &b.stories[id], f.kinds[id], seat(id.Field())
	r.describe(in, b)
	in.Pick(r.home, id.Slot())
	in.Pick(r.folded, folded(id.Slot()))
	var right [4]bool
	right[owner] = f.kinds[owner.Home(rightBase)] == only(fourstate.Colours)
	frame := b.frame(owner, right)
	if right[owner] || f.kinds[owner.Home(leftBase)] == only(fourstate.Colours) {
		in.Pick(r.oriented, frame.place(id))
	}
	in.Pick(r.low, lowRank(can))
	in.Pick(r.high, highRank(can))
	in.Pick(r.unranked, unranked(can))
	in.Pick(r.army, b.held[owner].Len()/3)
	in.Cross(r.viewed, one(f.viewer >= 0 && b.rules.Allied(f.viewer, owner)), one(b.shown[owner]))
	if story.moves > 0 {
		in.Pick(r.place, frame.place(story.at))
		in.Pick(r.first, countStep(int(story.first)))
		in.Pick(r.idle, countStep(b.number-int(story.last))*one(story.alive))
		in.Pick(r.moves, countStep(int(story.moves)))
		in.Pick(r.rides, countStep(int(story.rides)))
		in.Pick(r.escorts, countStep(int(story.escorts)))
	} else if story.alive {
		in.Cross(r.room, b.beside[id].Minus(b.occupied).Len(), countStep(b.number))
	}
	if story.foe != nobody {
		way := 2*int(story.outcome) + one(story.attacked)
		in.Cross(r.wins, int(story.kills), int(story.holds))
		in.Cross(r.ending, way, one(b.stories[story.foe].moves > 0))
		in.Cross(r.foeHome, one(story.attacked), folded(story.foe.Slot()))
		r.foes[0].describe(in, b, f, id, story.foe, way)
	}
	if story.oldFoe != nobody {
		r.foes[1].describe(in, b, f, id, story.oldFoe, 0)
	}
	for i, m := range [...]manner{story.fled, story.dared, story.stood} {
		if m.times > 0 {
			in.Pick(r.manners[i].times, countStep(int(m.times)))
			r.manners[i].describe(in, b, f, id, m.towards, int(m.wins))
		}
	}
	f.describeFellows(in, b, id)
	in.Judge(in.End(0, 0))
}

// describeFellows tells where the known pieces of the same army were deployed, since a layout is one plan.
func (f *Belief) describeFellows(in *nn.Input, b *Board, id ID) {
	first, row, col := seat(id.Field()).Home(0), id.Slot()/5, id.Slot()%5
	for slot, can := range f.kinds[first:][:Slots] {
		down, across := slot/5-row, max(slot%5-col, col-slot%5)
		if can == 0 || down == 0 && across == 0 {
			continue
		}
		if state := fellowState(can); state >= 0 {
			in.Cross(pieceRows.fellow, (down+5)*5+across, state)
		}
		if other := &b.stories[first+ID(slot)]; across+max(down, -down) == 1 && (other.moves > 0 || other.foe != nobody) {
			in.Cross(pieceRows.neighbour, down+1, 2*one(other.alive)+one(other.wins() > 0))
		}
	}
}
