package bot

// seed starts a flood from a side, in some lanes.
func (g *grid) seed(reach []lanes, side int, in lanes) {
	for _, i := range g.frame[side] {
		reach[i] = in
	}
}

// floodFrom sets reach to the stones that are joined to a side.
func (g *grid) floodFrom(side int, reach, stones []lanes) {
	clear(reach)
	g.seed(reach, side, allLanes)
	g.flood(reach, stones)
}

// flood adds to reach every stone that is joined to it.
func (g *grid) flood(reach, stones []lanes) {
	first, end := g.stride+1, g.area-g.stride-1
	here, mine := reach[first:end], stones[first:end]
	above, below := reach[first-g.stride:], reach[first+g.stride-1:]
	sweepDown(here, mine, above, above[1:], reach[first-1])
	for sweepUp(here, mine, below, below[1:], reach[end]) && sweepDown(here, mine, above, above[1:], reach[first-1]) {
		continue
	}
}

// sweepDown carries reach rightwards and downwards, and reports whether it grew.
// The slices come ready shifted so that the loop has no bounds checks.
//
//go:noinline
func sweepDown(reach, stones, aboveLeft, aboveRight []lanes, last lanes) bool {
	stones, aboveLeft, aboveRight = stones[:len(reach)], aboveLeft[:len(reach)], aboveRight[:len(reach)]
	var grown lanes
	for i, was := range reach {
		last = was | stones[i]&(aboveLeft[i]|aboveRight[i]|last)
		grown |= last ^ was
		reach[i] = last
	}
	return grown != 0
}

// sweepUp is sweepDown turned half round.
//
//go:noinline
func sweepUp(reach, stones, belowLeft, belowRight []lanes, last lanes) bool {
	stones, belowLeft, belowRight = stones[:len(reach)], belowLeft[:len(reach)], belowRight[:len(reach)]
	var grown lanes
	for i := len(reach) - 1; i >= 0; i-- {
		was := reach[i]
		last = was | stones[i]&(belowLeft[i]|belowRight[i]|last)
		grown |= last ^ was
		reach[i] = last
	}
	return grown != 0
}

// arrives returns the lanes in which reach has got to a side.
func (g *grid) arrives(reach []lanes, side int) lanes {
	var in lanes
	for _, i := range g.rim[side] {
		in |= reach[i]
	}
	return in
}

// beside returns the lanes in which a cell has a neighbour in reach.
func (g *grid) beside(reach []lanes, cell int) lanes {
	above, below := cell-g.stride, cell+g.stride
	return reach[above] | reach[above+1] | reach[cell-1] | reach[cell+1] | reach[below-1] | reach[below]
}
