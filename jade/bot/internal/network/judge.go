// Package network turns what playouts say about a position of Jade into a chance of
// winning and a rating for each move. It works in integers, so every machine agrees.
package network

import (
	"math/bits"
	"slices"

	"jadewar/jade"
	"jadewar/jade/bot/internal/playout"
)

// Certain is a chance of one.
const Certain = 1 << 16

// A Judge applies a network to positions on one grid, one at a time.
type Judge struct {
	*Network
	cells  []uint16
	planes [2][]playout.Features
	seen   playout.Symmetry
	around [7]int
	bias   [Width]int32
}

// NewJudge returns a judge for a grid.
func NewJudge(n *Network, grid *playout.Grid) *Judge {
	j := &Judge{Network: n, cells: slices.Clone(grid.Cells)}
	for len(j.cells)%4 != 0 {
		j.cells = append(j.cells, j.cells[0])
	}
	for i := range j.planes {
		j.planes[i] = make([]playout.Features, grid.Area)
	}
	return j
}

// Describe returns the globals of a study. The first is the playouts' own odds for the role on turn, in doublings.
func Describe(s *playout.Study, turn jade.Role) [Globals]int32 {
	n, empty := s.Outcomes, len(s.Empty)
	won := n[2*turn] + n[2*turn+1]
	odds := log2(won+1) - log2(playout.Count-won+1)
	return [...]int32{int32(odds), int32(n[0]), int32(n[1]), int32(n[2]), int32(n[3]), int32(empty % 2 * One), int32(24 * One / (empty + 24)), One}
}

// Spread is what a sum over the board is divided by. What decides a game lies along lines, so it goes by the sides.
func Spread(size jade.Size) int32 { return 2 * int32(size.Rows+size.Cols) }

// Value returns the chance of the role on turn, and leaves the moves' ratings for [Judge.Rating].
func (j *Judge) Value(s *playout.Study, turn jade.Role) int64 {
	weights, globals := &j.weights[turn], Describe(s, turn)
	j.seen, j.around = s.Symmetry, s.Around(s.Stride)
	in := s.Features
	for l := range Layers {
		j.bias = weigh(globals[:], weights[l*LayerRows+Window:])
		convolve(j.planes[l%2], in, j.cells, &j.around, &j.layers[turn][l], &j.bias)
		in = j.planes[l%2]
	}
	var summary [HiddenRows]int32
	copy(summary[:], globals[:])
	for k := Moves; k < Width; k += 2 {
		var sum0, sum1, peak0, peak1 int32
		for _, cell := range s.Cells {
			n0, n1 := int32(in[cell][k]), int32(in[cell][k+1])
			sum0, sum1, peak0, peak1 = sum0+n0, sum1+n1, max(peak0, n0), max(peak1, n1)
		}
		sums, peaks := summary[Globals+k-Moves:], summary[Globals+k-Moves+Width-Moves:]
		sums[0], sums[1], peaks[0], peaks[1] = sum0/Spread(s.Size), sum1/Spread(s.Size), peak0, peak1
	}
	var odds int64
	for k, sum := range weigh(summary[:], weights[HiddenRow:]) {
		odds += int64(max(sum>>weightBits, 0)) * int64(weights[OutputRow][k])
	}
	return chance(int32(odds>>weightBits) + globals[0])
}

// Rating returns how good a move looks in the last position. A rating higher by One is twice as likely to be best.
func (j *Judge) Rating(m playout.Move) int32 {
	return int32(j.planes[(Layers-1)%2][m.Cell()][j.seen.Colour(m)])
}

// weigh adds up rows, each times its number. The sums start at a half, so that a shift rounds them.
func weigh(numbers []int32, rows [][Width]int16) (sums [Width]int32) {
	for k := 0; k < Width; k += 4 {
		var a, b, c, d int32 = WeightOne / 2, WeightOne / 2, WeightOne / 2, WeightOne / 2
		for i, n := range numbers {
			w := (*[4]int16)(rows[i][k:])
			a, b, c, d = a+n*int32(w[0]), b+n*int32(w[1]), c+n*int32(w[2]), d+n*int32(w[3])
		}
		sums[k], sums[k+1], sums[k+2], sums[k+3] = a, b, c, d
	}
	return sums
}

// Halved returns Certain, halved n/One times, to within 1%.
func Halved(n int32) int64 {
	part := int64(n % One)
	return (Certain - part*(172*One-44*part)/One) >> (n / One)
}

func chance(odds int32) int64 {
	if odds < 0 {
		return Certain - chance(-odds)
	}
	return Certain * Certain / (Certain + Halved(odds))
}

// log2 is exact at powers of two, and straight between them.
func log2(n int) int {
	whole := bits.Len(uint(n)) - 1
	return (whole-1)*One + n*One>>whole
}
