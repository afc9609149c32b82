package playout

import "jadewar/jade"

// Lanes holds one bit for each of the boards that are worked on at once.
type Lanes [4]uint64

// Count is the number of lanes.
const Count = 256

const ones = ^uint64(0)

func allLanes() Lanes { return Lanes{ones, ones, ones, ones} }

func (l Lanes) not() Lanes { return Lanes{^l[0], ^l[1], ^l[2], ^l[3]} }

// A Side is numbered so that side^1 is the opposite one and side^2 an adjoining one.
type Side int

// The sides.
const (
	Top Side = iota
	Bottom
	Left
	Right
)

// A Move is twice its cell's number, plus one for an o. So m^1 is the other colour on the same cell.
type Move uint16

// Cell returns the number of m's cell.
func (m Move) Cell() int { return int(m / 2) }

// Stone returns m's colour.
func (m Move) Stone() jade.Stone { return jade.X + jade.Stone(m%2) }

// A Grid numbers the cells of a board row by row, together with a frame one cell wide.
type Grid struct {
	Size   jade.Size
	Stride int
	Area   int
	Cells  []uint16 // those on the board
	frame  [4][]int // the cells just outside each side
	rim    [4][]int // the cells just inside it
}

// NewGrid returns the numbering of a board.
func NewGrid(size jade.Size) *Grid {
	g := &Grid{Size: size, Stride: size.Cols + 2, Area: (size.Rows + 2) * (size.Cols + 2)}
	outwards := [...]int{-g.Stride, g.Stride, -1, 1}
	for c := range size.Cells() {
		g.Cells = append(g.Cells, uint16(g.Number(c)))
		for side, touches := range [...]bool{c.Row == 0, c.Row == size.Rows-1, c.Col == 0, c.Col == size.Cols-1} {
			if touches {
				g.rim[side] = append(g.rim[side], g.Number(c))
				g.frame[side] = append(g.frame[side], g.Number(c)+outwards[side])
			}
		}
	}
	return g
}

// Number returns a cell's number.
func (g *Grid) Number(c jade.Cell) int { return (c.Row+1)*g.Stride + c.Col + 1 }

// Pack returns m in the grid's numbers.
func (g *Grid) Pack(m jade.Move) Move { return Move(2*g.Number(m.Cell) + int(m.Stone-jade.X)) }

// Unpack is the reverse of Pack.
func (g *Grid) Unpack(m Move) jade.Move {
	return jade.Move{Cell: jade.Cell{Row: m.Cell()/g.Stride - 1, Col: m.Cell()%g.Stride - 1}, Stone: m.Stone()}
}

// Seed starts a flood from a side, in some lanes.
func (g *Grid) Seed(reach []Lanes, side Side, in Lanes) {
	for _, i := range g.frame[side] {
		reach[i] = in
	}
}

// Flood adds to each of two sets every stone that is joined to it.
func (g *Grid) Flood(one, other, stones []Lanes) {
	fastest.flood(one[:g.Area], other[:g.Area], stones[:g.Area], g.Stride)
}

// Arrives returns the lanes in which reach has got to a side.
func (g *Grid) Arrives(reach []Lanes, side Side) Lanes {
	var a, b, c, d uint64
	for _, i := range g.rim[side] {
		l := &reach[i]
		a, b, c, d = a|l[0], b|l[1], c|l[2], d|l[3]
	}
	return Lanes{a, b, c, d}
}

// Beside returns the lanes of one word in which a cell has a neighbour in reach.
func Beside(reach []Lanes, word, cell, stride int) uint64 {
	above, below := cell-stride, cell+stride
	return reach[above][word] | reach[above+1][word] | reach[cell-1][word] |
		reach[cell+1][word] | reach[below-1][word] | reach[below][word]
}
