package bot

import (
	"slices"

	"jadewar/jade"
)

// lanes holds one bit for each of 64 boards that are worked on at once.
type lanes = uint64

const (
	laneCount       = 64
	allLanes  lanes = 1<<laneCount - 1
)

// The sides, numbered so that side^1 is the opposite one and side^2 an adjoining one.
const (
	top = iota
	bottom
	left
	right
	sideCount
)

// A move is twice its cell's number, plus one for an o. So m^1 is the other colour on the same cell.
type move uint16

func (m move) cell() int         { return int(m / 2) }
func (m move) stone() jade.Stone { return jade.X + jade.Stone(m%2) }

// A grid numbers the cells of a board row by row, together with a frame one cell wide.
type grid struct {
	stride int
	area   int
	frame  [sideCount][]int // the cells just outside each side
	rim    [sideCount][]int // the cells just inside it
}

func newGrid(size jade.Size) *grid {
	g := &grid{stride: size.Cols + 2, area: (size.Rows + 2) * (size.Cols + 2)}
	outwards := [sideCount]int{-g.stride, g.stride, -1, 1}
	for c := range size.Cells() {
		for side, touches := range [sideCount]bool{c.Row == 0, c.Row == size.Rows-1, c.Col == 0, c.Col == size.Cols-1} {
			if touches {
				g.rim[side] = append(g.rim[side], g.number(c))
				g.frame[side] = append(g.frame[side], g.number(c)+outwards[side])
			}
		}
	}
	return g
}

func (g *grid) number(c jade.Cell) int { return (c.Row+1)*g.stride + c.Col + 1 }

func (g *grid) pack(m jade.Move) move { return move(2*g.number(m.Cell) + int(m.Stone-jade.X)) }

func (g *grid) unpack(m move) jade.Move {
	return jade.Move{Cell: jade.Cell{Row: m.cell()/g.stride - 1, Col: m.cell()%g.stride - 1}, Stone: m.stone()}
}

// A board is one position.
type board struct {
	*grid
	stones []jade.Stone
	open   []int // the cells that were empty when the board was copied from its game
}

func newBoard(g *jade.Game) board {
	size := g.Rules().Size
	b := board{grid: newGrid(size)}
	b.stones = make([]jade.Stone, b.area)
	for c := range size.Cells() {
		b.stones[b.number(c)] = g.At(c)
		if g.At(c) == jade.Empty {
			b.open = append(b.open, b.number(c))
		}
	}
	return b
}

func (b board) clone() board {
	b.stones = slices.Clone(b.stones)
	return b
}

// spread returns the stones of one colour, the same in every lane.
func (b board) spread(colour jade.Stone) []lanes {
	cells := make([]lanes, b.area)
	for i, stone := range b.stones {
		if stone == colour {
			cells[i] = allLanes
		}
	}
	return cells
}
