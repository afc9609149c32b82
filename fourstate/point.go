// Package fourstate holds the rules of the four-state war (四国军棋): the map, the
// armies, moves, fights and the fog.
//
// A [War] knows every rank and belongs to the referee alone. Players, screens
// and bots are given a [View] and the public [Report] of each move. The package
// knows nothing of terminals, files or clocks, and is handed its randomness.
package fourstate

import "fmt"

// A Seat is a player's place, 0 to 3 counter-clockwise from the bottom.
type Seat int8

// Viewers who have no seat.
const (
	Onlooker Seat = -1 // sees what is public
	Referee  Seat = -2 // sees everything
)

// Ally returns the seat opposite s.
func (s Seat) Ally() Seat { return s ^ 2 }

// The shape of the map.
const (
	Points      = 129 // every Point is less than this
	Middle      = 4   // the number of the middle field
	FieldRows   = 6
	FieldCols   = 5
	fieldPoints = FieldRows * FieldCols
)

// A Point is a place on the map. A player's field holds 30 points in a row, in
// the order of a [Layout].
type Point uint8

// At returns the point (w,x,y), which must exist. In a player's field w is the
// seat, x the row from the front and y the column from its owner's left. In the
// middle, x and y count from the top left as seat 0 sees it.
func At(w, x, y int) Point {
	if w == Middle {
		return Point(Middle*fieldPoints + x*3 + y)
	}
	return Point(w*fieldPoints + x*FieldCols + y)
}

// Coords is the inverse of [At].
func (p Point) Coords() (w, x, y int) {
	w, i := int(p)/fieldPoints, int(p)%fieldPoints
	if w == Middle {
		return w, i / 3, i % 3
	}
	return w, i / FieldCols, i % FieldCols
}

// Field returns the w of p.
func (p Point) Field() int { return int(p) / fieldPoints }

// Slot returns p's place in a [Layout] of its field.
func (p Point) Slot() int { return int(p) % fieldPoints }

// Home returns the point of s's field that a layout's slot stands for.
func (s Seat) Home(slot int) Point { return Point(int(s)*fieldPoints + slot) }

var pointNames = func() (names [Points]string) {
	for p := range Point(Points) {
		w, x, y := p.Coords()
		names[p] = fmt.Sprintf("(%d,%d,%d)", w, x, y)
	}
	return names
}()

func (p Point) String() string { return pointNames[p] }

// Terrain is the kind of place that a point is.
type Terrain uint8

// The terrains.
const (
	Depot     Terrain = iota
	SafeDepot         // nobody is attacked here
	BaseDepot         // the COLOURS stand on one
)

var terrains = func() (all [Points]Terrain) {
	for w := range Middle {
		for _, xy := range [...][2]int{{1, 1}, {1, 3}, {2, 2}, {3, 1}, {3, 3}} {
			all[At(w, xy[0], xy[1])] = SafeDepot
		}
		all[At(w, 5, 1)], all[At(w, 5, 3)] = BaseDepot, BaseDepot
	}
	return all
}()

// Terrain returns the kind of place that p is.
func (p Point) Terrain() Terrain { return terrains[p] }

// GridSide is the width and height of the square grid on which the map lies.
const GridSide = 17

// Grid returns p's row from the top and column from the left, with the map
// turned so that bottom's field is at the bottom.
func (p Point) Grid(bottom Seat) (row, col int) {
	w, x, y := p.Coords()
	row, col, turns := 11+x, 6+y, w-int(bottom)
	if w == Middle {
		row, col, turns = 6+2*x, 6+2*y, -int(bottom)
	}
	for range turns & 3 {
		row, col = GridSide-1-col, row
	}
	return row, col
}

var onGrid = func() (grid [GridSide][GridSide]struct {
	point Point
	found bool
},
) {
	for p := range Point(Points) {
		row, col := p.Grid(0)
		grid[row][col].point, grid[row][col].found = p, true
	}
	return grid
}()

// OnGrid returns the point at a row and column as seat 0 sees the map, if there is one.
func OnGrid(row, col int) (Point, bool) {
	if min(row, col) < 0 || max(row, col) >= GridSide {
		return 0, false
	}
	return onGrid[row][col].point, onGrid[row][col].found
}
