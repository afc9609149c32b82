package model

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
	safe    points
	bases   points
	fields  [fourstate.Middle + 1]points
	railway [fourstate.Points]points // beside, by railway
}

var theAtlas = sync.OnceValue(func() *atlas {
	a := new(atlas)
	for p := range point(fourstate.Points) {
		a.open[p] = movesOfLonePiece(p, p)
		for blocker := range a.open[p].All {
			a.behind[p][blocker] = a.open[p].Minus(movesOfLonePiece(p, blocker)).Without(blocker)
		}
		a.fields[p.Field()] = a.fields[p.Field()].With(p)
		switch p.Terrain() {
		case fourstate.SafeDepot:
			a.safe = a.safe.With(p)
		case fourstate.BaseDepot:
			a.bases = a.bases.With(p)
		}
		for _, link := range p.Links() {
			a.beside[p] = a.beside[p].With(link.To)
			if link.Railway {
				a.railway[p] = a.railway[p].With(link.To)
			}
		}
	}
	return a
})

func movesOfLonePiece(from, blocker point) (ends points) {
	var seen fourstate.Sighting
	seen.Pieces[from].Kind, seen.Pieces[blocker].Kind = fourstate.Hidden, fourstate.Hidden
	for _, m := range seen.View().AppendMovesFrom(nil, from) {
		ends = ends.With(m.To)
	}
	return ends
}

// rides returns the points that a SAPPER's ride joins to p.
func (a *atlas) rides(p point, occupied points) points {
	rides := a.railway[p]
	for fresh := rides.Minus(occupied); !fresh.Empty(); {
		q := fresh.First()
		onward := a.railway[q].Minus(rides)
		rides, fresh = rides.Or(onward), fresh.Without(q).Or(onward.Minus(occupied))
	}
	return rides.Without(p)
}
