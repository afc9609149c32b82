package playout

import "jadewar/jade"

// NumLanes is the number of boards that are processed at once. It is the width of an AVX2 register in bits.
const NumLanes = 256

// Lanes holds one bit for each of the boards that are processed at once.
type Lanes [NumLanes / 64]uint64

const allBits = ^uint64(0)

func allLanes() Lanes { return Lanes{allBits, allBits, allBits, allBits} }

func (l Lanes) not() Lanes { return Lanes{^l[0], ^l[1], ^l[2], ^l[3]} }

// A Side is an edge of the board. Sides are numbered so that side^1 is the opposite side, and side^2 is the side that
// it becomes when the board is transposed.
type Side int

// The sides of the board.
const (
	Top Side = iota
	Bottom
	Left
	Right

	numSides = 4
)

// A Move is a compact form of [jade.Move]. It is twice the index of its cell, plus one if the stone is an o.
type Move uint16

// Cell returns the index of m's cell.
func (m Move) Cell() int { return int(m / 2) }

// Stone returns m's colour.
func (m Move) Stone() jade.Stone { return jade.X + jade.Stone(m%2) }

// OtherColour returns the move that puts the other colour on m's cell.
func (m Move) OtherColour() Move { return m ^ 1 }

// A Grid gives each cell of a board an index, row by row. It includes a border one cell wide, so that every cell of
// the board has six neighbours at fixed offsets and the inner loops need not test for the edges.
type Grid struct {
	Size   jade.Size
	Stride int      // the length of a row, with the border
	Area   int      // the number of cells, with the border
	Cells  []uint16 // the indexes of the cells of the board, without the border

	border    [numSides][]int   // the cells just outside each side
	edge      [numSides][]int   // the cells just inside each side
	edgeCells [numSides]cellSet // the same cells as edge
}

// NewGrid returns the grid for a size of board.
func NewGrid(size jade.Size) *Grid {
	g := &Grid{Size: size, Stride: size.Cols + 2, Area: (size.Rows + 2) * (size.Cols + 2)}
	outwards := [...]int{Top: -g.Stride, Bottom: g.Stride, Left: -1, Right: 1}
	for c := range size.Cells() {
		cell := g.Index(c)
		g.Cells = append(g.Cells, uint16(cell))
		onSide := [...]bool{
			Top: c.Row == 0, Bottom: c.Row == size.Rows-1,
			Left: c.Col == 0, Right: c.Col == size.Cols-1,
		}
		for side := range numSides {
			if onSide[side] {
				g.edge[side] = append(g.edge[side], cell)
				g.border[side] = append(g.border[side], cell+outwards[side])
				g.edgeCells[side][c.Row+1] |= 1 << (c.Col + 1)
			}
		}
	}
	return g
}

// Index returns the index of a cell.
func (g *Grid) Index(c jade.Cell) int { return (c.Row+1)*g.Stride + c.Col + 1 }

// Pack converts a move to its compact form.
func (g *Grid) Pack(m jade.Move) Move { return Move(2*g.Index(m.Cell) + int(m.Stone-jade.X)) }

// Unpack converts a move from its compact form.
func (g *Grid) Unpack(m Move) jade.Move {
	return jade.Move{Cell: jade.Cell{Row: m.Cell()/g.Stride - 1, Col: m.Cell()%g.Stride - 1}, Stone: m.Stone()}
}

// SeedSide makes a side the starting point of a flood fill in the given lanes, by adding its border cells to reach.
func (g *Grid) SeedSide(reach []Lanes, side Side, lanes Lanes) {
	for _, cell := range g.border[side] {
		reach[cell] = lanes
	}
}

// Flood runs two independent flood fills over the same stones. It adds to each set every stone that is connected to
// it. The fills are done in pairs because the processor can overlap their instructions.
func (g *Grid) Flood(reachA, reachB, stones []Lanes) {
	fastestKernels.flood(reachA[:g.Area], reachB[:g.Area], stones[:g.Area], g.Stride)
}

// LanesAtSide returns the lanes in which reach contains a cell on the given side of the board.
func (g *Grid) LanesAtSide(reach []Lanes, side Side) Lanes {
	var w0, w1, w2, w3 uint64
	for _, cell := range g.edge[side] {
		lanes := &reach[cell]
		w0, w1, w2, w3 = w0|lanes[0], w1|lanes[1], w2|lanes[2], w3|lanes[3]
	}
	return Lanes{w0, w1, w2, w3}
}

// LanesBeside returns one word of the lanes in which reach contains a neighbour of the cell.
func LanesBeside(reach []Lanes, word, cell, stride int) uint64 {
	above, below := cell-stride, cell+stride
	return reach[above][word] | reach[above+1][word] | reach[cell-1][word] |
		reach[cell+1][word] | reach[below-1][word] | reach[below][word]
}
