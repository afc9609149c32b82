package network

import (
	_ "embed"
	"encoding/binary"
	"sync"

	"jadewar/jade/bot/internal/playout"
)

// The shape of the network. Changing any of these makes weights.bin unusable.
const (
	// NumLayers is the number of convolutional layers.
	NumLayers = 8
	// Channels is the number of activations for each cell, in the input and in every layer.
	Channels = len(playout.Features{})
	// WindowSize is the number of activations that a layer reads for one cell: its own and its six neighbours'.
	WindowSize = playout.NeighbourhoodSize * Channels
	// NumGlobals is the number of inputs that describe the whole position.
	NumGlobals = 16
	// PolicyChannels is the number of channels of the last layer that hold logits, one for each colour.
	PolicyChannels = 2
)

// IsResidual reports whether a layer adds its input to its output. Such a layer changes nothing while its weights are
// zero, so a trained network can be given more of them without losing what it has learnt.
func IsResidual(layer int) bool { return layer == 3 || layer == 5 }

// Every layer, and the value head, also reads a context that is the same for all cells. It holds the globals, then the
// scaled sum over the board of each channel of the layer's input, and then the maximum of each. This is the global
// pooling of KataGo (Wu). It lets a move be compared with what is at stake elsewhere on the board.
const (
	// FirstSum is the index in a context of the first channel's sum.
	FirstSum = NumGlobals
	// FirstMax is the index in a context of the first channel's maximum.
	FirstMax = FirstSum + Channels
	// ContextSize is the length of a context.
	ContextSize = FirstMax + Channels
)

// The layout of one role's weights. They form a matrix with a row for each input of each layer, and a column for each
// output channel. The convolutional layers come first, and then the two layers of the value head.
const (
	// LayerRows is the number of rows of a convolutional layer: first the window, and then the context.
	LayerRows = WindowSize + ContextSize
	// FirstHiddenRow is the first row of the value head's hidden layer, which reads only a context.
	FirstHiddenRow = NumLayers * LayerRows
	// OutputRow is the row that holds the weight of each hidden unit in the value.
	OutputRow = FirstHiddenRow + ContextSize
	// NumRows is the number of rows in all.
	NumRows = OutputRow + 1
)

const (
	// ActivationScale is the fixed-point form of an activation of 1. It equals the number of playouts, so that their
	// counts can be used as inputs directly.
	ActivationScale = playout.NumLanes
	// WeightScale is the fixed-point form of a weight of 1.
	WeightScale = 1 << weightBits
	weightBits  = 11

	// LeakDivisor is what the leaky ReLU divides a negative input by. With a plain ReLU, half of the units die in
	// training.
	LeakDivisor = 1 << leakBits
	leakBits    = 3
)

// Weights holds a separate set of weights for each role that can be on turn, because the roles have different goals.
type Weights [2][NumRows][Channels]int16

// embeddedWeights is a [Weights] in little-endian order, written by the train command.
//
//go:embed weights.bin
var embeddedWeights []byte

// Trained returns the network that the program plays with.
var Trained = sync.OnceValue(func() *Network {
	var w Weights
	if _, err := binary.Decode(embeddedWeights, binary.LittleEndian, &w); err != nil {
		panic(err)
	}
	return New(&w)
})

// A Network holds weights in the layouts that the kernels need. Any number of evaluators can share it.
type Network struct {
	weights Weights
	layers  [2][NumLayers]layer // indexed first by role
}

// New returns a network that uses a copy of w.
func New(w *Weights) *Network {
	n := &Network{weights: *w}
	for role := range n.layers {
		for l := range NumLayers {
			n.layers[role][l].setWeights(w[role][l*LayerRows:][:WindowSize], IsResidual(l))
		}
	}
	return n
}

// Weights returns the network's weights. The caller must not change them.
func (n *Network) Weights() *Weights { return &n.weights }
