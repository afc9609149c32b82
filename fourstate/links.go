package fourstate

import "slices"

// A Link is a way from a point to one beside it.
type Link struct {
	To      Point
	Railway bool
}

// Links lists the ways out of p.
func (p Point) Links() []Link { return slices.Clone(roads.links[p]) }

// roadMap is the map in the forms that move generation wants.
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
	for p := range Point(Middle * fieldPoints) {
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
	return m
}

// addLine lays one direction of a line.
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
		lines = append(lines, row(w, 0), row(w, 4), slices.Concat(toFront(w, 4), toBack((w+1)%4, 0)))
	}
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
	// Search from the end, so that the chain of steps reads forwards.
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
	return append(points, m.To), true
}
