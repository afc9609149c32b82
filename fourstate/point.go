package fourstate

import "fmt"

// A Seat is a player's position, numbered 0 to 3 counter-clockwise from the bottom.
type Seat int8

const numSeats = 4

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
	middleSide  = 3                      // the number of rows, and of columns, in the middle field
	homePoints  = numSeats * fieldPoints // the number of points in the players' fields
)

// A Point is a position on the map. A player's field has 30 consecutive Points, in
// the order of a [Layout].
type Point uint8

// At returns the point (w,x,y), which must exist. In a player's field w is the
// seat, x the row from the front and y the column from its owner's left. In the
// middle, x and y count from the top left as seat 0 sees it.
func At(w, x, y int) Point {
	if w == Middle {
		return Point(homePoints + x*middleSide + y)
	}
	return Point(w*fieldPoints + x*FieldCols + y)
}

// Coords returns p's field w, row x and column y, as [At] takes them.
func (p Point) Coords() (w, x, y int) {
	w = p.Field()
	i := p.Slot()
	if w == Middle {
		return w, i / middleSide, i % middleSide
	}
	return w, i / FieldCols, i % FieldCols
}

// Field returns the number of p's field: a seat's number, or Middle.
func (p Point) Field() int { return int(p) / fieldPoints }

// Slot returns p's index in a [Layout] of its field.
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

// Terrain is the type of a point.
type Terrain uint8

// The terrains.
const (
	Depot     Terrain = iota // an ordinary point
	SafeDepot                // a camp, where no piece can be attacked
	BaseDepot                // a headquarters; the COLOURS stand on one of a field's two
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

// Terrain returns the type of point that p is.
func (p Point) Terrain() Terrain { return terrains[p] }

// GridSide is the width and height of the square grid on which the map lies.
const GridSide = 17

// Grid returns p's row from the top and column from the left, with the map
// turned so that bottom's field is at the bottom.
func (p Point) Grid(bottom Seat) (row, col int) {
	w, x, y := p.Coords()
	// On the grid, the middle field starts at row and column FieldRows, and has a gap between its points.
	const frontRow = GridSide - FieldRows
	row, col = frontRow+x, FieldRows+y
	quarterTurns := w - int(bottom)
	if w == Middle {
		row, col = FieldRows+2*x, FieldRows+2*y
		quarterTurns = -int(bottom)
	}
	for range quarterTurns & 3 { // Unlike % 4, this is never negative.
		row, col = GridSide-1-col, row
	}
	return row, col
}

type gridCell struct {
	point Point
	found bool
}

var onGrid = func() (grid [GridSide][GridSide]gridCell) {
	for p := range Point(Points) {
		row, col := p.Grid(0)
		grid[row][col] = gridCell{point: p, found: true}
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
