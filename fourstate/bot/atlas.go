package bot

import (
	"sync"

	"jadewar/fourstate"
)

// An atlas answers "what reaches this point?" many times faster than listing
// moves would. It is drawn by asking the rules for the moves of a lone piece.
type atlas struct {
	open    [fourstate.Points]points                   // one move away on an empty map
	behind  [fourstate.Points][fourstate.Points]points // what a piece on the second point hides from the first
	beside  [fourstate.Points]points
	railway [fourstate.Points]points // beside, by railway
}

var theAtlas = sync.OnceValue(func() *atlas {
	a := new(atlas)
	for p := range point(fourstate.Points) {
		a.open[p] = movesOfLonePiece(p, p)
		for blocker := range a.open[p].all {
			a.behind[p][blocker] = a.open[p].minus(movesOfLonePiece(p, blocker)).without(blocker)
		}
		for _, link := range p.Links() {
			a.beside[p] = a.beside[p].with(link.To)
			if link.Railway {
				a.railway[p] = a.railway[p].with(link.To)
			}
		}
	}
	return a
})

func movesOfLonePiece(from, blocker point) (ends points) {
	var seen fourstate.Sighting
	seen.Pieces[from].Kind, seen.Pieces[blocker].Kind = fourstate.Hidden, fourstate.Hidden
	for _, m := range seen.View().AppendMovesFrom(nil, from) {
		ends = ends.with(m.To)
	}
	return ends
}

// reach returns the points one straight move from p, with those of the pieces
// that bar the way. Since every way runs in both directions, these are also the
// points from which p is reached.
func (a *atlas) reach(p point, occupied points) points {
	reach := a.open[p]
	for blockers := reach.and(occupied); !blockers.empty(); {
		blocker := blockers.first()
		reach = reach.minus(a.behind[p][blocker])
		blockers = blockers.and(reach).without(blocker)
	}
	return reach
}

// rides returns the points that a SAPPER's ride joins to p, apart from those in known.
func (a *atlas) rides(p point, occupied, known points) points {
	rides := a.railway[p].minus(known)
	for fresh := rides.minus(occupied); !fresh.empty(); {
		q := fresh.first()
		onward := a.railway[q].minus(rides).minus(known)
		rides, fresh = rides.or(onward), fresh.without(q).or(onward.minus(occupied))
	}
	return rides.without(p)
}
