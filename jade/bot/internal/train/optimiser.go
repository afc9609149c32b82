package main

import (
	"math"

	"jadewar/jade/bot/internal/network"
)

// This file is the SOAP optimiser (Vyas and others): Adam, run on each layer's gradient after rotating it into the
// eigenvectors of its own covariance. A cell's inputs are nearly the same as its neighbours', so the directions that
// tell them apart have tiny gradients. Plain Adam scales each weight separately, and learns those directions slowly.

const (
	beta1, beta2 = 0.9, 0.99
	weightDecay  = 0.02
	// The learning rate rises from zero over warmUpSteps, which replaces Adam's correction of the bias of its moments.
	warmUpSteps = 200
	// The covariances are updated once in covarianceInterval steps, and then keep covarianceDecay of their old value.
	covarianceInterval = 4
	covarianceDecay    = 0.98
	// The eigenvectors are improved once in basisInterval steps, and more often during the warm-up.
	basisInterval       = 60
	warmUpBasisInterval = 12
	// maxWeight is the largest weight that has a fixed-point form.
	maxWeight = float32(math.MaxInt16) / network.WeightScale
)

// An optimiser holds the state of SOAP for one role. The names of the fields in this file are part of the checkpoint's
// format.
type optimiser struct {
	Steps  int
	Mean   matrix // the moving average of the gradient
	Square matrix // the moving average of the square of the rotated gradient
	// Inputs and Outputs have a basis for each convolution, and one for the value head's hidden layer.
	Inputs, Outputs [network.NumLayers + 1]basis
}

// step updates the weights from a gradient.
func (o *optimiser) step(weights, gradient *matrix, rate float64) {
	// These stop the moments from decaying into denormal numbers, which are very slow. The second also prevents a
	// division by zero.
	const epsilon1, epsilon2 = 1e-12, 1e-8
	o.updateBases(gradient)
	o.Steps++
	for i := range gradient {
		for out, g := range &gradient[i] {
			o.Mean[i][out] += (1 - beta1) * (g + epsilon1 - o.Mean[i][out])
		}
	}
	update := o.rotate(&o.Mean, forwards)
	for i, gradientRow := range o.rotate(gradient, forwards) {
		for out, g := range gradientRow {
			o.Square[i][out] += (1 - beta2) * (g*g + epsilon2 - o.Square[i][out])
			update[i][out] /= float32(math.Sqrt(float64(o.Square[i][out])))
		}
	}
	stepSize := float32(rate * min(float64(o.Steps)/warmUpSteps, 1))
	for i, updateRow := range o.rotate(update, backwards) {
		for out, u := range updateRow {
			w := weights[i][out]
			weights[i][out] = min(max(w-stepSize*(u+weightDecay*w), -maxWeight), maxWeight)
		}
	}
}

// layerRows returns the rows of m that belong to a convolution or, after the last of those, to the hidden layer.
func layerRows(m *matrix, layer int) []row {
	return m[layer*network.LayerRows : min((layer+1)*network.LayerRows, network.OutputRow)]
}

func (o *optimiser) updateBases(gradient *matrix) {
	if o.Steps%covarianceInterval != 0 {
		return
	}
	interval := basisInterval
	if o.Steps < warmUpSteps {
		interval = warmUpBasisInterval
	}
	for l := range o.Inputs {
		inputs, outputs, g := &o.Inputs[l], &o.Outputs[l], layerRows(gradient, l)
		if o.Steps == 0 {
			*inputs, *outputs = newBasis(len(g)), newBasis(channels)
		}
		inputs.addCovariance(func(i, j int) float32 { return dot(&g[i], &g[j]) })
		outputs.addCovariance(func(i, j int) (sum float32) {
			for k := range g {
				sum += g[k][i] * g[k][j]
			}
			return sum
		})
		if o.Steps%interval == 0 {
			inputs.improve()
			outputs.improve()
		}
	}
}

// A direction says whether a rotation leads into the bases or back out of them.
type direction bool

const (
	forwards  direction = true
	backwards direction = false
)

// rotate returns a copy of m in which the rows and the columns of each layer are rotated.
func (o *optimiser) rotate(m *matrix, d direction) *matrix {
	var rotated matrix
	rotated[network.OutputRow] = m[network.OutputRow]
	var rowsRotated [network.LayerRows * channels]float32
	for l := range o.Inputs {
		src, dst := layerRows(m, l), layerRows(&rotated, l)
		rowOffsets, colOffsets := o.Inputs[l].offsets(d)
		matMul(dst, o.Inputs[l].Vectors, rowOffsets, colOffsets, src)
		for i := range dst {
			*(*row)(rowsRotated[i*channels:]) = dst[i]
		}

		var columnRotation [channels]row
		rowOffsets, colOffsets = o.Outputs[l].offsets(d)
		for i, rowOffset := range rowOffsets {
			for k, colOffset := range colOffsets {
				columnRotation[k][i] = o.Outputs[l].Vectors[rowOffset+colOffset]
			}
		}
		clear(dst)
		matMul(dst, rowsRotated[:], multiples(len(dst), channels), multiples(channels, 1), columnRotation[:])
	}
	return &rotated
}

// A basis follows the eigenvectors of a covariance that changes slowly. Both are square matrices, stored row by row.
type basis struct {
	Size       int
	Covariance []float64
	Vectors    []float32 // orthonormal rows
}

func newBasis(size int) basis {
	b := basis{Size: size, Covariance: make([]float64, size*size), Vectors: make([]float32, size*size)}
	for i := range size {
		b.Vectors[i*size+i] = 1
	}
	return b
}

// offsets returns the offsets with which matMul reads b.Vectors as a rotation in the given direction.
func (b *basis) offsets(d direction) (rowOffsets, colOffsets []int32) {
	if d == forwards {
		return multiples(b.Size, b.Size), multiples(b.Size, 1)
	}
	return multiples(b.Size, 1), multiples(b.Size, b.Size)
}

// addCovariance adds a symmetric matrix to the moving average.
func (b *basis) addCovariance(element func(i, j int) float32) {
	for i := range b.Size {
		for j := range i + 1 {
			average := covarianceDecay*b.Covariance[i*b.Size+j] + float64(element(i, j))
			b.Covariance[i*b.Size+j], b.Covariance[j*b.Size+i] = average, average
		}
	}
}

// improve makes one step of orthogonal iteration: it multiplies the vectors by the covariance, and makes them
// orthonormal again by the modified Gram-Schmidt method.
func (b *basis) improve() {
	n := b.Size
	// Adding to the diagonal keeps the eigenvectors, and stops a vector from vanishing if the covariance is singular.
	const relativeRidge, minRidge = 1e-8, 1e-20
	ridge := minRidge
	for i := range n {
		ridge += relativeRidge * b.Covariance[i*n+i]
	}
	vectors := make([][]float64, n)
	old := make([]float64, n)
	for i := range vectors {
		stored := b.Vectors[i*n:][:n]
		for k, x := range stored {
			old[k] = float64(x)
		}
		v := make([]float64, n)
		for k := range v {
			v[k] = innerProduct(b.Covariance[k*n:][:n], old) + ridge*old[k]
		}
		for _, earlier := range vectors[:i] {
			overlap := innerProduct(v, earlier)
			for k, x := range earlier {
				v[k] -= overlap * x
			}
		}
		length := math.Sqrt(innerProduct(v, v))
		for k := range v {
			v[k] /= length
			stored[k] = float32(v[k])
		}
		vectors[i] = v
	}
}

// innerProduct multiplies two vectors whose length is a multiple of four. Four sums are faster than one, because the
// processor can overlap them.
func innerProduct(a, b []float64) float64 {
	var s0, s1, s2, s3 float64
	for i := 0; i < len(a); i += 4 {
		x, y := (*[4]float64)(a[i:]), (*[4]float64)(b[i:])
		s0, s1, s2, s3 = s0+x[0]*y[0], s1+x[1]*y[1], s2+x[2]*y[2], s3+x[3]*y[3]
	}
	return s0 + s1 + s2 + s3
}
