package model

import "jadewar/fourstate"

const far = 10

// distances holds how many straight moves it is from each point to the nearest of some goals.
type distances [fourstate.Points]uint8

var allFar = func() (d distances) {
	for p := range d {
		d[p] = far
	}
	return d
}()

// A terrain says what it takes to pass a point: one move more, two more, or it cannot be done.
type terrain struct{ slow, slower, closed points }

// measure finds the distances up to a limit. The rest are far.
func (b *Board) measure(d *distances, goals points, t *terrain, limit int) {
	*d = allFar
	if goals.Empty() {
		return
	}
	var due [far + 2]points
	for p := range goals.All {
		d[p] = 0
	}
	due[0] = goals
	for n, seen := 0, goals; n < limit; n++ {
		var next points
		for p := range due[n].All {
			next = next.Or(b.sees[p])
		}
		next = next.Minus(seen)
		seen = seen.Or(next)
		for p := range next.All {
			d[p] = uint8(n + 1)
		}
		next = next.Minus(t.closed)
		slower := next.And(t.slower)
		next = next.Minus(slower)
		due[n+1], due[n+2], due[n+3] = due[n+1].Or(next.Minus(t.slow)), due[n+2].Or(next.And(t.slow)), slower
	}
}

// impassable returns the points that nobody can go through.
func (b *Board) impassable() points { return b.occupied.And(b.safe).Or(b.bases).Or(b.closed) }

// measureRaid finds how far it is to some COLOURS for raiders who win every fight, but must clear the MINEs and wait for each other.
func (b *Board) measureRaid(d *distances, colours, raiders, mines points) {
	b.measure(d, colours, &terrain{slow: raiders, slower: mines, closed: b.impassable()}, far-1)
}

// nearest returns the closest of some pieces, which is the most feared if several are, and how far it is.
func (b *Board) nearest(d *distances, among points) (ID, int) {
	best, top := nobody, far<<4
	for p := range among.All {
		if key := int(d[p])<<4 + 15 - min(b.stories[b.on[p]].wins(), 15); key < top {
			best, top = b.on[p], key
		}
	}
	return best, top >> 4
}
