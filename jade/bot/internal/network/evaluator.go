// Package network is the policy and value network of the Jade bot.
//
// Its inputs are the statistics of a batch of playouts, not just the stones. They already describe connections across
// the whole board, so the network can be very small. It is a stack of convolutions over hexagonal neighbourhoods, and
// so works on any size of board. Two channels of the last layer are the policy, with one logit for each colour of
// stone. The other channels are pooled over the board and fed to the value head.
//
// All arithmetic is in fixed point, so every machine gives the same result. Logits are in base 2.
//
// Start reading at [Evaluator.Evaluate]. The shape of the network is in weights.go.
package network

import (
	"math/bits"
	"slices"

	"jadewar/jade"
	"jadewar/jade/bot/internal/playout"
)

// ValueScale is the fixed-point form of a probability of 1.
const ValueScale = 1 << 16

// An Evaluator runs a network on positions of one size. It is not safe for concurrent use.
type Evaluator struct {
	*Network
	cells    []uint16              // the cells of the board, padded to a multiple of cellsPerTile
	outputs  [2][]playout.Features // layer l writes to outputs[l%2], and the next layer reads that
	symmetry playout.Symmetry      // the symmetry of the position that was last evaluated

	// These are arguments of convolve. As local variables they would be allocated on the heap at every call.
	offsets neighbourhood
	bias    [Channels]int32
}

// NewEvaluator returns an evaluator for positions on the given grid.
func NewEvaluator(n *Network, grid *playout.Grid) *Evaluator {
	e := &Evaluator{Network: n, cells: slices.Clone(grid.Cells)}
	for len(e.cells)%cellsPerTile != 0 {
		// Computing a cell again is harmless, because it gives the same result.
		e.cells = append(e.cells, e.cells[0])
	}
	for i := range e.outputs {
		e.outputs[i] = make([]playout.Features, grid.Area)
	}
	return e
}

// GlobalFeatures returns the inputs that describe the whole position. The first is the log-odds that the role on turn
// wins a playout.
func GlobalFeatures(stats *playout.Stats, turn jade.Role) [NumGlobals]int32 {
	const halfwayEmpty = 24 // the number of empty cells at which the measure of fullness is one half
	outcomes, empty := stats.Outcomes, len(stats.Empty)
	won := outcomes[2*turn] + outcomes[2*turn+1] // Each role has two ways to win.
	logOdds := log2(won+1) - log2(playout.NumLanes-won+1)
	parity := empty % 2 * ActivationScale
	fullness := halfwayEmpty * ActivationScale / (empty + halfwayEmpty)
	return [...]int32{
		int32(logOdds),
		int32(outcomes[0]), int32(outcomes[1]), int32(outcomes[2]), int32(outcomes[3]),
		int32(parity),
		int32(fullness),
		ActivationScale, // a constant input, whose weights are the biases
	}
}

// PoolDivisor returns the number by which the value head divides a sum over the board. It is the perimeter and not
// the area, because the cells that decide a game lie along lines.
func PoolDivisor(size jade.Size) int32 { return 2 * int32(size.Rows+size.Cols) }

// Evaluate runs the network, and returns the probability that the role on turn wins, as a fraction of [ValueScale].
// The policy can then be read with [Evaluator.Logit].
func (e *Evaluator) Evaluate(stats *playout.Stats, turn jade.Role) int64 {
	weights := &e.weights[turn]
	globals := GlobalFeatures(stats, turn)
	e.symmetry = stats.Symmetry
	e.offsets = stats.Neighbourhood(stats.Stride)
	activations := stats.Features
	for l := range NumLayers {
		e.bias = dense(globals[:], weights[l*LayerRows+WindowSize:])
		convolve(e.outputs[l%2], activations, e.cells, &e.offsets, &e.layers[turn][l], &e.bias)
		activations = e.outputs[l%2]
	}

	var headInput [NumHeadInputs]int32
	copy(headInput[:], globals[:])
	pool(headInput[NumGlobals:], activations, stats.Grid)
	var correction int64
	for i, sum := range dense(headInput[:], weights[FirstHiddenRow:]) {
		correction += int64(max(sum>>weightBits, 0)) * int64(weights[OutputRow][i])
	}
	// The value head learns only a correction to the log-odds of the playouts.
	return sigmoid(int32(correction>>weightBits) + globals[0])
}

// Logit returns the policy's logit for a move in the position that was last evaluated. A move whose logit is higher by
// [ActivationScale] is twice as likely to be the best.
func (e *Evaluator) Logit(m playout.Move) int32 {
	return int32(e.outputs[(NumLayers-1)%2][m.Cell()][e.symmetry.Colour(m)])
}

// pool writes the scaled sum over the board of each value channel to out, followed by the maximum of each.
func pool(out []int32, activations []playout.Features, grid *playout.Grid) {
	sums, maxima := out[:ValueChannels], out[ValueChannels:]
	divisor := PoolDivisor(grid.Size)
	// Two channels are handled in each pass over the board, for speed.
	for i := 0; i < ValueChannels; i += 2 {
		var sum0, sum1, max0, max1 int32
		for _, cell := range grid.Cells {
			a0, a1 := int32(activations[cell][PolicyChannels+i]), int32(activations[cell][PolicyChannels+i+1])
			sum0, sum1 = sum0+a0, sum1+a1
			max0, max1 = max(max0, a0), max(max1, a1)
		}
		sums[i], sums[i+1] = sum0/divisor, sum1/divisor
		maxima[i], maxima[i+1] = max0, max1
	}
}

// dense applies a fully connected layer, which has one row of weights for each input. The sums start at one half, so
// that the caller's shift by weightBits rounds them to the nearest integer.
func dense(inputs []int32, weights [][Channels]int16) (sums [Channels]int32) {
	const half = WeightScale / 2
	// Four sums at a time stay in registers.
	for out := 0; out < Channels; out += 4 {
		var s0, s1, s2, s3 int32 = half, half, half, half
		for i, in := range inputs {
			w := (*[4]int16)(weights[i][out:])
			s0, s1, s2, s3 = s0+in*int32(w[0]), s1+in*int32(w[1]), s2+in*int32(w[2]), s3+in*int32(w[3])
		}
		sums[out], sums[out+1], sums[out+2], sums[out+3] = s0, s1, s2, s3
	}
	return sums
}

// Exp2Neg returns 2 to the power of -x, to within 1%. The argument is in units of 1/[ActivationScale] and must not be
// negative. The result is a fraction of [ValueScale].
func Exp2Neg(x int32) int64 {
	// Between 0 and 1 the function is close to 1 - (172x - 44x²)/256, which is exact at both ends.
	const linear, quadratic = 172, 44
	whole, fraction := x/ActivationScale, int64(x%ActivationScale)
	return (ValueScale - fraction*(linear*ActivationScale-quadratic*fraction)/ActivationScale) >> whole
}

// sigmoid converts log-odds in base 2 to a probability.
func sigmoid(logOdds int32) int64 {
	if logOdds < 0 {
		return ValueScale - sigmoid(-logOdds)
	}
	return ValueScale * ValueScale / (ValueScale + Exp2Neg(logOdds))
}

// log2 returns the logarithm of n in units of 1/ActivationScale. It interpolates linearly between powers of two.
func log2(n int) int {
	whole := bits.Len(uint(n)) - 1
	// The second term is n divided by 2 to the power of whole. It runs from 1 to 2, so 1 is subtracted from whole.
	return (whole-1)*ActivationScale + n*ActivationScale>>whole
}
