package bot

import (
	"math/rand/v2"

	"jadewar/fourstate"
)

// imagine returns a war that fits the view, with each hidden piece drawn by its
// odds from what the pieces drawn before it have left of the army.
func (f *front) imagine(rng *rand.Rand) fourstate.War {
	var spare [4]byKind
	for p := range f.occupied().All {
		if u := f.on[p]; u.kind == fourstate.Hidden {
			spare[u.seat].add(&u.odds)
		}
	}
	undrawn := spare
	return f.View.Suppose(func(p point) kind {
		u := f.on[p]
		var odds byKind
		for k, chance := range u.odds {
			odds[k] = chance * max(spare[u.seat][k], unlikely) / max(undrawn[u.seat][k], unlikely)
			undrawn[u.seat][k] -= chance
		}
		k := odds.draw(rng)
		spare[u.seat][k]--
		return k
	})
}
