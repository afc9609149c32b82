package model

import "jadewar/fourstate"

// far is the distance of every point that a search did not reach.
const far = 10

// distances holds the number of moves from each point to the nearest goal, for any piece but a SAPPER.
type distances [fourstate.Points]uint8

var allFar = func() (d distances) {
	for p := range d {
		d[p] = far
	}
	return d
}()

// obstacles lists the points that are hard to pass.
type obstacles struct {
	oneExtraMove, twoExtraMoves, impassable pointSet
}

// findDistances fills d with the distances to the goals, up to limit. It is Dijkstra's algorithm with a bucket for each
// distance.
func (b *Board) findDistances(d *distances, goals pointSet, o *obstacles, limit int) {
	*d = allFar
	if goals.Empty() {
		return
	}
	for p := range goals.All {
		d[p] = 0
	}
	var buckets [far + 2]pointSet // buckets[n] holds the points to expand in iteration n
	buckets[0] = goals
	visited := goals
	for n := range limit {
		var reached pointSet
		for p := range buckets[n].All {
			reached = reached.Or(b.reach[p])
		}
		reached = reached.Minus(visited)
		visited = visited.Or(reached)
		for p := range reached.All {
			d[p] = uint8(n + 1)
		}
		reached = reached.Minus(o.impassable)
		// An obstacle is expanded later, by its number of extra moves. Nothing has been put in bucket n+3 yet.
		buckets[n+3] = reached.And(o.twoExtraMoves)
		reached = reached.Minus(o.twoExtraMoves)
		buckets[n+2] = buckets[n+2].Or(reached.And(o.oneExtraMove))
		buckets[n+1] = buckets[n+1].Or(reached.Minus(o.oneExtraMove))
	}
}

// impassable returns the points that no piece can pass, even by winning a fight.
func (b *Board) impassable() pointSet {
	return b.occupied.And(b.safeDepots).Or(b.baseDepots).Or(b.closed)
}

// findColoursDistances fills d with the moves that the attackers need to reach some COLOURS. It assumes that they win
// every fight, but that they need extra moves to clear a MINE or to get past each other.
func (b *Board) findColoursDistances(d *distances, colours, attackers, mines pointSet) {
	b.findDistances(d, colours, &obstacles{
		oneExtraMove: attackers, twoExtraMoves: mines, impassable: b.impassable(),
	}, far-1)
}

// nearest returns the piece on the given points that has the smallest distance, and that distance. A tie goes to the
// piece that has won most fights. If all are far, it returns noPiece.
func (b *Board) nearest(d *distances, among pointSet) (PieceID, int) {
	const (
		winBits = 4
		maxWins = 1<<winBits - 1
	)
	// A key has the distance in its high bits, and in its low bits a number that is smaller for more wins.
	best, bestKey := noPiece, far<<winBits
	for p := range among.All {
		if key := int(d[p])<<winBits + maxWins - min(b.historyAt(p).wins(), maxWins); key < bestKey {
			best, bestKey = b.pieceAt[p], key
		}
	}
	return best, bestKey >> winBits
}
