// Package network is the policy and value network of the Jade bot.
//
// Its inputs are the statistics of a batch of playouts, not just the stones. They already describe connections across
// the whole board, so the network can be very small. It is a stack of convolutions over hexagonal neighbourhoods, and
// so works on any size of board. Two channels of the last layer are the policy, with one logit for each colour of
// stone. The last layer is also pooled over the board and fed to the value head.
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
	*kernels
	cells     []uint16              // the cells of the board, padded to a multiple of cellsPerTile
	poolScale int64                 // the reciprocal of PoolDivisor, with poolScaleBits fractional bits
	outputs   [2][]playout.Features // layer l writes to outputs[l%2], and the next layer reads that
	symmetry  playout.Symmetry      // the symmetry of the position that was last evaluated

	// These are arguments of the kernels. As local variables they would be allocated on the heap at every call.
	offsets neighbourhood
	context [ContextSize]int32
	sums    [Channels]int32
}

const poolScaleBits = 24

// NewEvaluator returns an evaluator for positions on the given grid.
func NewEvaluator(n *Network, grid *playout.Grid) *Evaluator {
	e := &Evaluator{
		Network:   n,
		kernels:   fastestKernels,
		cells:     slices.Clone(grid.Cells),
		poolScale: 1 << poolScaleBits / int64(PoolDivisor(grid.Size)),
	}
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
	const (
		one = ActivationScale
		// Each of these is the number at which a measure that falls from 1 to 0 is one half.
		manyEmpty, fewEmpty, typicalSide = 24, 4, 8
	)
	outcomes, empty, cells := stats.Outcomes, len(stats.Empty), len(stats.Cells)
	won := outcomes[2*turn] + outcomes[2*turn+1] // Each role has two ways to win.
	logRatio := func(a, b int) int32 { return int32(log2(a+1) - log2(b+1)) }
	rows, cols := stats.Size.Rows, stats.Size.Cols
	if stats.Symmetry&playout.Transposed != 0 {
		rows, cols = cols, rows
	}
	// The aspect is about 0.5 on 8x11. It is bounded because very long boards all play alike.
	aspect := int32(min(max(3*one*(cols-rows)/(cols+rows), -3*one/2), 3*one/2))
	return [...]int32{
		logRatio(won, playout.NumLanes-won),
		int32(outcomes[0]), int32(outcomes[1]), int32(outcomes[2]), int32(outcomes[3]),
		int32(empty % 2 * one),
		int32(manyEmpty * one / (empty + manyEmpty)),
		one, // a constant input, whose weights are the biases
		aspect,
		max(aspect, -aspect),
		int32(typicalSide * one / (min(rows, cols) + typicalSide)),
		int32(cells % 2 * one), // whether the board has a central cell
		int32((cells - empty) * one / cells),
		int32(fewEmpty * one / (empty + fewEmpty)),
		logRatio(outcomes[0], outcomes[1]) / 4,
		logRatio(outcomes[2], outcomes[3]) / 4,
	}
}

// PoolDivisor returns the number by which a sum over the board is divided in a context. It is the perimeter and not
// the area, because the cells that decide a game lie along lines.
func PoolDivisor(size jade.Size) int32 { return 2 * int32(size.Rows+size.Cols) }

// Evaluate runs the network, and returns the probability that the role on turn wins, as a fraction of [ValueScale].
// The policy can then be read with [Evaluator.Logit].
func (e *Evaluator) Evaluate(stats *playout.Stats, turn jade.Role) int64 {
	weights := &e.weights[turn]
	*(*[NumGlobals]int32)(e.context[:]) = GlobalFeatures(stats, turn)
	e.symmetry = stats.Symmetry
	e.offsets = stats.Neighbourhood(stats.Stride)
	activations := stats.Features
	for l := range NumLayers {
		e.applyContext(activations, weights[l*LayerRows+WindowSize:])
		e.convolve(e.outputs[l%2], activations, e.cells, &e.offsets, &e.layers[turn][l], &e.sums)
		activations = e.outputs[l%2]
	}

	e.applyContext(activations, weights[FirstHiddenRow:])
	var correction int64
	for i, sum := range e.sums {
		correction += int64(max(sum>>weightBits, 0)) * int64(weights[OutputRow][i])
	}
	// The value head learns only a correction to the log-odds of the playouts.
	return sigmoid(int32(correction>>weightBits) + e.context[0])
}

// applyContext pools the activations into e.context, and sets e.sums to the context's weighted sums.
func (e *Evaluator) applyContext(activations []playout.Features, weights [][Channels]int16) {
	sums, maxima := (*[Channels]int32)(e.context[FirstSum:]), (*[Channels]int32)(e.context[FirstMax:])
	e.pool(sums, maxima, activations) // The border is zero, so it adds nothing.
	for i, sum := range sums {
		sums[i] = int32(int64(sum) * e.poolScale >> poolScaleBits)
	}
	e.dense(&e.sums, &e.context, (*[ContextSize][Channels]int16)(weights))
}

// Logit returns the policy's logit for a move in the position that was last evaluated. A move whose logit is higher by
// [ActivationScale] is twice as likely to be the best.
func (e *Evaluator) Logit(m playout.Move) int32 {
	return int32(e.outputs[(NumLayers-1)%2][m.Cell()][e.symmetry.Colour(m)])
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
