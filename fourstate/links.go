package fourstate

import "slices"

// A Link is a path or a railway from a point to a neighbouring point.
type Link struct {
	To      Point
	Railway bool
}

// Links returns the links from p to its neighbours.
func (p Point) Links() []Link { return slices.Clone(roads.links[p]) }

// roadMap holds the connections between points, precomputed for move generation.
type roadMap struct {
	links [Points][]Link
	paths [Points][]Point   // neighbours by path
	rails [Points][]Point   // neighbours by railway
	rays  [Points][][]Point // the straight runs of railway that lead away from a point
}

var roads = buildRoads()

func buildRoads() *roadMap {
	m := new(roadMap)
	for _, line := range railwayLines() {
		m.addLine(line)
		slices.Reverse(line)
		m.addLine(line)
	}
	for p := range Point(homePoints) {
		m.addPathsFrom(p)
	}
	return m
}

// addPathsFrom joins p by paths to the neighbours in its field that no railway joins it to.
// Only a safe-depot has diagonal paths.
func (m *roadMap) addPathsFrom(p Point) {
	w, x, y := p.Coords()
	for q := At(w, 0, 0); q.Field() == w; q++ {
		_, qx, qy := q.Coords()
		dx, dy := max(x-qx, qx-x), max(y-qy, qy-y)
		diagonal := dx == 1 && dy == 1 && (p.Terrain() == SafeDepot || q.Terrain() == SafeDepot)
		if (dx+dy == 1 || diagonal) && !slices.Contains(m.rails[p], q) {
			m.paths[p] = append(m.paths[p], q)
			m.links[p] = append(m.links[p], Link{To: q})
		}
	}
}

// addLine adds a straight railway line, in one direction only.
func (m *roadMap) addLine(line []Point) {
	for i, p := range line[:len(line)-1] {
		m.rays[p] = append(m.rays[p], slices.Clone(line[i+1:]))
		if next := line[i+1]; !slices.Contains(m.rails[p], next) {
			m.rails[p] = append(m.rails[p], next)
			m.links[p] = append(m.links[p], Link{To: next, Railway: true})
		}
	}
}

// railwayLines lists the stretches of railway that count as straight.
// The coordinates w, x and y are the field, the row and the column, as in [At].
func railwayLines() [][]Point {
	row := func(w, x int) []Point {
		return []Point{At(w, x, 0), At(w, x, 1), At(w, x, 2), At(w, x, 3), At(w, x, 4)}
	}
	toFront := func(w, y int) []Point {
		return []Point{At(w, 4, y), At(w, 3, y), At(w, 2, y), At(w, 1, y), At(w, 0, y)}
	}
	toBack := func(w, y int) []Point {
		column := toFront(w, y)
		slices.Reverse(column)
		return column
	}
	// across lists the middle's points from field 0 or 1 to the field opposite.
	across := func(w, y int) []Point {
		if w == 0 {
			return []Point{At(Middle, 2, y/2), At(Middle, 1, y/2), At(Middle, 0, y/2)}
		}
		return []Point{At(Middle, 2-y/2, 2), At(Middle, 2-y/2, 1), At(Middle, 2-y/2, 0)}
	}
	var lines [][]Point
	for w := range Middle {
		// These are the field's front and back lines, and the curve from its right side into the next field.
		lines = append(lines, row(w, 0), row(w, 4), slices.Concat(toFront(w, 4), toBack((w+1)%numSeats, 0)))
	}
	// Three lines cross the middle between each pair of opposite fields.
	for w := range 2 {
		lines = append(lines,
			slices.Concat(toFront(w, 0), across(w, 0), toBack(w+2, 4)),
			slices.Concat(toFront(w, 4), across(w, 4), toBack(w+2, 0)),
			slices.Concat([]Point{At(w, 0, 2)}, across(w, 2), []Point{At(w+2, 0, 2)}))
	}
	return lines
}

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
	return sapperRoute(m, rules, occupied), true
}

// sapperRoute returns a shortest railway route for m, which it finds by breadth-first search.
func sapperRoute(m Move, rules Rules, occupied func(Point) bool) (points []Point) {
	// The search starts at the end of the move, so that towardEnd can be followed forwards.
	var towardEnd [Points]Point
	var seen [Points]bool
	seen[m.To] = true
	for queue := []Point{m.To}; len(queue) > 0 && !seen[m.From]; queue = queue[1:] {
		for _, p := range roads.rails[queue[0]] {
			if !seen[p] && !rules.Closed(p) && (p == m.From || !occupied(p)) {
				seen[p] = true
				towardEnd[p] = queue[0]
				queue = append(queue, p)
			}
		}
	}
	for p := m.From; p != m.To && seen[p]; p = towardEnd[p] {
		points = append(points, p)
	}
	return append(points, m.To)
}
