package fourstate

import (
	"math/rand/v2"
	"slices"
)

// Fill deploys the pieces that a draft leaves in the RIP, at random but much as
// real players do. Pieces already placed stay, unless they leave no room for the
// COLOURS, a MINE or a BOMB. The draft must pass [Rules.CheckDraft].
func (r Rules) Fill(draft Layout, rng *rand.Rand) Layout {
	l := draft
	// The pieces with the fewest places choose first. Under three-bombs the last one stays out.
	for _, kind := range [...]Kind{
		Colours, Mine, Bomb, Marshal, General, MajorGeneral, Brigadier, Sapper, Colonel, Major, Captain, Lieutenant,
	} {
		for r.Spare(l)[kind] > 0 {
			slot, found := r.pickSlot(l, kind, rng, func(there Kind) bool { return there == None })
			if !found && (kind == Colours || r.CheckLayout(0, l) != nil) {
				slot, found = r.pickSlot(l, kind, rng, func(there Kind) bool { return there <= Marshal || kind == Colours })
			}
			if !found {
				break
			}
			l[slot] = kind
		}
	}
	return l
}

// pickSlot draws a slot for a piece from those whose occupant may be replaced.
func (r Rules) pickSlot(l Layout, kind Kind, rng *rand.Rand, replaceable func(Kind) bool) (slot int, found bool) {
	colours, total := slices.Index(l[:], Colours), 0
	for candidate, there := range l {
		weight := r.Habit(kind, candidate)
		if weight == 0 || !replaceable(there) {
			continue
		}
		if kind == Mine && colours >= 0 && slices.Contains(roads.paths[colours], Point(candidate)) {
			weight *= 4
		}
		if Point(candidate).Terrain() == BaseDepot && kind > Captain && kind <= Marshal {
			weight = 1
		}
		if total += weight; rng.IntN(total) < weight {
			slot, found = candidate, true
		}
	}
	return slot, found
}
