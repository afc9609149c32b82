package bot

import "jadewar/fourstate"

// A lure spreads the worth of some goals back along the ways that lead to them.
// Each move on the way keeps only a share of it, so it is strongest on the best way to the best goal.
type lure struct {
	pull    [fourstate.Points]float64 // the worth of standing on a point
	toward  [fourstate.Points]point   // the next stop from there
	reached points

	queue []stop // best first
}

// queueRoom lets every point be queued twice: as a goal, and as a stop on the way to another.
const queueRoom = 2 * fourstate.Points

// A stop is a point and the worth of moving onto it.
type stop struct {
	at    point
	worth float64
}

// A way says how one kind of piece gets about.
type way struct {
	kind     kind
	occupied points
	keep     float64 // the share of a goal's worth that is left one move further off
	faintest float64 // less than this is not followed up
	// through returns the worth of moving onto p, given the worth of standing there.
	through func(p point, pull float64) float64
}

// aim adds a goal.
func (l *lure) aim(at point, worth float64) {
	i := len(l.queue)
	l.queue = append(l.queue, stop{})
	for ; i > 0 && l.queue[i-1].worth < worth; i-- {
		l.queue[i] = l.queue[i-1]
	}
	l.queue[i] = stop{at, worth}
}

// spread works out the pull of every point, from the best goal down.
func (f *front) spread(l *lure, w way) {
	var done, ridden points
	for len(l.queue) > 0 {
		next := l.queue[0]
		l.queue = l.queue[1:]
		if done.Has(next.at) {
			continue
		}
		done = done.With(next.at)
		var from points
		if w.kind == fourstate.Sapper {
			rides := f.rides(next.at, w.occupied.Or(f.closed), ridden)
			from, ridden = rides.Or(f.beside[next.at]), ridden.Or(rides)
		} else {
			from = f.reach(next.at, w.occupied)
		}
		from = from.Minus(l.reached).Minus(f.closed)
		l.reached = l.reached.Or(from)
		pull := next.worth * w.keep
		for p := range from.All {
			l.pull[p], l.toward[p] = pull, next.at
			if p.Terrain() == fourstate.BaseDepot || done.Has(p) {
				continue
			}
			if worth := w.through(p, pull); worth > w.faintest {
				l.aim(p, worth)
			}
		}
	}
}
