package fourstate

import "slices"

// straightRun returns the points after m.From up to m.To if one line joins them.
func straightRun(m Move) []Point {
	for _, ray := range roads.rays[m.From] {
		if i := slices.Index(ray, m.To); i >= 0 {
			return ray[:i+1]
		}
	}
	return nil
}

// route returns the points that a legal move passes, from its start to its end,
// and whether only a SAPPER could have gone that way.
func route(m Move, rules Rules, occupied func(Point) bool) (points []Point, turned bool) {
	if slices.Contains(roads.paths[m.From], m.To) {
		return []Point{m.From, m.To}, false
	}
	if run := straightRun(m); run != nil && !slices.ContainsFunc(run[:len(run)-1], occupied) {
		return append([]Point{m.From}, run...), false
	}
	// Search from the end, so that the chain of steps reads forwards.
	var towardEnd [Points]Point
	var seen pointSet
	seen.add(m.To)
	for queue := []Point{m.To}; len(queue) > 0 && !seen.has(m.From); queue = queue[1:] {
		for _, p := range roads.rails[queue[0]] {
			if !seen.has(p) && !rules.Closed(p) && (p == m.From || !occupied(p)) {
				seen.add(p)
				towardEnd[p] = queue[0]
				queue = append(queue, p)
			}
		}
	}
	for p := m.From; p != m.To && seen.has(p); p = towardEnd[p] {
		points = append(points, p)
	}
	return append(points, m.To), true
}
