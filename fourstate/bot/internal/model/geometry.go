package model

import (
	"sync"

	"jadewar/fourstate"
)

// geometry holds precomputed sets of points, like the attack tables of a chess program. With them, finding the pieces
// that attack a point is many times faster than listing moves.
type geometry struct {
	// emptyReach holds the points that are one move from each point on an empty map, for any piece but a SAPPER.
	emptyReach [fourstate.Points]pointSet
	// behind[p][q] holds the points that a piece on p can no longer reach when q is occupied.
	behind         [fourstate.Points][fourstate.Points]pointSet
	neighbours     [fourstate.Points]pointSet
	safeDepots     pointSet
	baseDepots     pointSet
	fields         [fourstate.Middle + 1]pointSet
	railNeighbours [fourstate.Points]pointSet
}

// sharedGeometry builds the tables from the moves that the rules package lists, so that the two cannot disagree.
var sharedGeometry = sync.OnceValue(func() *geometry {
	g := new(geometry)
	for p := range point(fourstate.Points) {
		g.emptyReach[p] = reachWithBlocker(p, p) // A blocker on the piece's own point blocks nothing.
		for blocker := range g.emptyReach[p].All {
			g.behind[p][blocker] = g.emptyReach[p].Minus(reachWithBlocker(p, blocker)).Without(blocker)
		}
		g.fields[p.Field()] = g.fields[p.Field()].With(p)
		switch p.Terrain() {
		case fourstate.SafeDepot:
			g.safeDepots = g.safeDepots.With(p)
		case fourstate.BaseDepot:
			g.baseDepots = g.baseDepots.With(p)
		}
		for _, link := range p.Links() {
			g.neighbours[p] = g.neighbours[p].With(link.To)
			if link.Railway {
				g.railNeighbours[p] = g.railNeighbours[p].With(link.To)
			}
		}
	}
	return g
})

// reachWithBlocker returns the points to which the piece on from can move when only from and blocker are occupied.
func reachWithBlocker(from, blocker point) pointSet {
	var sighting fourstate.Sighting
	sighting.Pieces[from].Kind = fourstate.Hidden
	sighting.Pieces[blocker].Kind = fourstate.Hidden
	var reach pointSet
	for _, m := range sighting.View().AppendMovesFrom(nil, from) {
		reach = reach.With(m.To)
	}
	return reach
}

// sapperReach returns the points that a SAPPER on p reaches by railway. It is a flood fill that includes occupied
// points but does not pass through them.
func (g *geometry) sapperReach(p point, occupied pointSet) pointSet {
	reached := g.railNeighbours[p]
	frontier := reached.Minus(occupied)
	for !frontier.Empty() {
		q := frontier.First()
		added := g.railNeighbours[q].Minus(reached)
		reached = reached.Or(added)
		frontier = frontier.Without(q).Or(added.Minus(occupied))
	}
	return reached.Without(p)
}
