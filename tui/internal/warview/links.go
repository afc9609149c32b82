package warview

import (
	"image"

	"jadewar/fourstate"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/theme"
)

// A weight is how a line leaves a cell.
type weight uint8

const (
	none weight = iota
	light
	heavy
)

// arms are the lines that leave a cell: up, right, down and left.
type arms [4]weight

// These are the indices of arms and of ways.
const (
	upArm = iota
	rightArm
	downArm
	leftArm
)

var ways = [4]image.Point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}

// junctions maps arms to a box-drawing character. The strings run through the
// weights of up, right, down and left, in base 3.
var junctions = []rune("" +
	" ╴╸╷┐┑╻┒┓" + "╶─╾┌┬┭┎┰┱" + "╺╼━┍┮┯┏┲┳" +
	"╵┘┙│┤┥╽┧┪" + "└┴┵├┼┽┟╁╅" + "┕┶┷┝┾┿┢╆╈" +
	"╹┚┛╿┦┩┃┨┫" + "┖┸┹┞╀╃┠╂╉" + "┗┺┻┡╄╇┣╊╋")

func (a arms) draw(c *canvas.Canvas, t *theme.Theme, at image.Point) {
	char, style := junctions[27*a[0]+9*a[1]+3*a[2]+a[3]], t.Path
	if max(a[0], a[1], a[2], a[3]) == heavy {
		style = t.Railway
		if c.ASCII && char != '━' {
			char = '#'
		}
	}
	c.Set(at.X, at.Y, char, style)
}

// links holds every point's links once, since Links returns a copy.
var links = func() (all [fourstate.Points][]fourstate.Link) {
	for p := range fourstate.Point(fourstate.Points) {
		all[p] = p.Links()
	}
	return all
}()

func sign(n int) int { return min(max(n, -1), 1) }

func wayOf(from, to image.Point) image.Point { return image.Pt(sign(to.X-from.X), sign(to.Y-from.Y)) }

func (a *arms) add(way image.Point, w weight) {
	for i := range ways {
		if ways[i] == way {
			a[i] = w
		}
	}
}

// bend returns where a curved railway turns: the corner that lies outside the middle.
func (l Layout) bend(a, b image.Point) image.Point {
	centre := l.place(8, 8)
	if d, e := a.X-centre.X, b.X-centre.X; d*d < e*e {
		a, b = b, a
	}
	return image.Pt(a.X, b.Y)
}

// drawLinks draws the ways out of p, each as far as this end is concerned, and returns its arms.
func (l Layout) drawLinks(c *canvas.Canvas, t *theme.Theme, rules fourstate.Rules, p fourstate.Point) (own arms) {
	from := l.Centre(p)
	for _, link := range links[p] {
		if rules.Closed(link.To) {
			continue
		}
		to, w := l.Centre(link.To), light
		if link.Railway {
			w = heavy
		}
		if from.X != to.X && from.Y != to.Y {
			if !link.Railway {
				l.drawDiagonal(c, t, from, to)
				continue
			}
			bend := l.bend(from, to)
			var corner arms
			corner.add(wayOf(bend, from), w)
			corner.add(wayOf(bend, to), w)
			corner.draw(c, t, bend)
			to = bend
		} else if link.To < p {
			own.add(wayOf(from, to), w)
			continue
		}
		way := wayOf(from, to)
		own.add(way, w)
		var line arms
		line.add(way, w)
		line.add(way.Mul(-1), w)
		for at := from.Add(way); at != to; at = at.Add(way) {
			line.draw(c, t, at)
		}
	}
	return own
}

// colourRoute gives a style to the straight lines and the curves that join the points of a route.
func (l Layout) colourRoute(c *canvas.Canvas, route []fourstate.Point, style canvas.Style) {
	for i := 1; i < len(route); i++ {
		from, to := l.Centre(route[i-1]), l.Centre(route[i])
		corner := to
		if from.X != to.X && from.Y != to.Y {
			// A curve joins two fields, and a diagonal path stays in one.
			if route[i-1].Field() == route[i].Field() {
				continue
			}
			corner = l.bend(from, to)
		}
		at := from
		for _, end := range []image.Point{corner, to} {
			for ; at != end; at = at.Add(wayOf(at, end)) {
				char, _ := c.At(at.X, at.Y)
				c.Set(at.X, at.Y, char, style)
			}
		}
	}
}

// drawDiagonal draws the rows between two points, if there are any, in the columns between their pieces.
func (l Layout) drawDiagonal(c *canvas.Canvas, t *theme.Theme, from, to image.Point) {
	way, rows := wayOf(from, to), to.Y-from.Y-1
	// The middle of a piece of even width lies half a column to the right of its point.
	left := (from.X + to.X - (rows-1)*way.X + 1 - l.tile%2) / 2
	char := '╱'
	if way.X > 0 {
		char = '╲'
	}
	for i := range rows {
		c.Set(left+i*way.X, from.Y+1+i, char, t.Path)
	}
}

// drawRailBeside shows an upright railway under a piece, where there are no
// rows between points. It uses the side on which no safe-depot needs the room.
func (l Layout) drawRailBeside(c *canvas.Canvas, t *theme.Theme, p fourstate.Point, own arms) {
	_, col := p.Grid(l.bottom)
	isOnUprightRail := own[upArm] == heavy || own[downArm] == heavy
	if !l.crowded(p) || !isOnUprightRail || p.Field() == fourstate.Middle || col == lastLine/2 {
		return
	}
	face := l.face(l.Centre(p))
	side, x := leftArm, face.Min.X-1
	if col == 5 || col == 10 || col == 15 {
		side, x = rightArm, face.Max.X
	}
	beside := arms{heavy, own[side], heavy, own[side]}
	beside.draw(c, t, image.Pt(x, face.Min.Y))
}
