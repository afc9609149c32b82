package bot

import "jadewar/jade"

// A filling is 64 ways of filling a board up. A won game stays won as the board
// fills, so each of them stands for a whole game played out.
type filling struct {
	*grid
	x         []lanes // where the x stones are; every other cell holds an o
	inside    []lanes // every lane on the board, none on the frame
	cut       []lanes
	near, far []lanes
}

func newFilling(b board) *filling {
	cells := func() []lanes { return make([]lanes, b.area) }
	f := &filling{grid: b.grid, x: b.spread(jade.X), inside: cells(), cut: cells(), near: cells(), far: cells()}
	for row, first := range b.rim[left] {
		for i := first; i <= b.rim[right][row]; i++ {
			f.inside[i] = allLanes
		}
	}
	return f
}

// joins returns the lanes in which x joins a side to the opposite one.
func (f *filling) joins(side int) lanes {
	f.floodFrom(side, f.near, f.x)
	return f.arrives(f.near, side^1)
}

// crossWins returns the lanes that Cross wins: those in which x joins both pairs of sides or neither.
func (f *filling) crossWins() lanes { return ^(f.joins(top) ^ f.joins(left)) }

// pivots is crossWins, and also sets pivotal to the lanes in which the other
// colour on each of the cells would have changed the winner.
func (f *filling) pivots(cells []int, pivotal []lanes) lanes {
	clear(pivotal)
	crossWins := allLanes
	for _, side := range [...]int{top, left} {
		// Either x joins this pair of sides or o joins the other pair. A cell
		// settles which if it touches both halves of the colour that was cut.
		joined := f.joins(side)
		crossWins ^= joined
		for i, x := range f.x {
			f.cut[i] = (x ^ joined) & f.inside[i]
			f.near[i] &^= joined
		}
		f.seed(f.near, side^2, joined)
		f.flood(f.near, f.cut)
		clear(f.far)
		f.seed(f.far, side^1, ^joined)
		f.seed(f.far, side^3, joined)
		f.flood(f.far, f.cut)
		for _, i := range cells {
			pivotal[i] ^= f.beside(f.near, i) & f.beside(f.far, i)
		}
	}
	return crossWins
}
