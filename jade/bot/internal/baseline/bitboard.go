package baseline

import (
	"math/bits"

	"jadewar/jade"
)

// cells is a set of cells, row by row with a spare bit after each row.
type cells struct{ low, high uint64 }

const capacity = 128

func only(i int) cells { return cells{1 << uint(i), 1 << uint(i-64)} }

func (c cells) or(d cells) cells      { return cells{c.low | d.low, c.high | d.high} }
func (c cells) and(d cells) cells     { return cells{c.low & d.low, c.high & d.high} }
func (c cells) without(d cells) cells { return cells{c.low &^ d.low, c.high &^ d.high} }
func (c cells) up(n uint) cells       { return cells{c.low << (n & 63), c.high<<(n&63) | c.low>>(-n&63)} }
func (c cells) down(n uint) cells     { return cells{c.low>>(n&63) | c.high<<(-n&63), c.high >> (n & 63)} }

func (c cells) each(yield func(int) bool) {
	for half, word := range [...]uint64{c.low, c.high} {
		for ; word != 0; word &= word - 1 {
			if !yield(64*half + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}

type board struct {
	stride                   int
	top, bottom, left, right cells
	x, empty                 cells
}

func newBoard(g *jade.Game) board {
	size := g.Rules().Size
	b := board{stride: size.Cols + 1}
	for c := range size.Cells() {
		add := func(set *cells, belongs bool) {
			if belongs {
				*set = set.or(only(b.number(c)))
			}
		}
		add(&b.top, c.Row == 0)
		add(&b.bottom, c.Row == size.Rows-1)
		add(&b.left, c.Col == 0)
		add(&b.right, c.Col == size.Cols-1)
		add(&b.x, g.At(c) == jade.X)
		add(&b.empty, g.At(c) == jade.Empty)
	}
	return b
}

func (b *board) number(c jade.Cell) int { return c.Row*b.stride + c.Col }

func (b *board) joins(from, to cells) bool {
	row := uint(b.stride - 1)
	for reach := from.and(b.x); reach.and(to) == (cells{}); {
		after, before := reach.or(reach.up(1)), reach.or(reach.down(1))
		grown := after.or(before).or(after.up(row)).or(before.down(row)).and(b.x)
		if grown == reach {
			return false
		}
		reach = grown
	}
	return true
}

// winner judges the board as if every cell without an x held an o.
func (b *board) winner() jade.Role {
	if b.joins(b.top, b.bottom) == b.joins(b.left, b.right) {
		return jade.Cross
	}
	return jade.Parallel
}
