package network

import (
	_ "embed"
	"encoding/binary"
	"sync"

	"jadewar/jade/bot/internal/playout"
)

// The network's shape.
const (
	Layers  = 6
	Width   = len(playout.Features{}) // the numbers that each layer has for a cell
	Window  = 7 * Width               // a layer reads a cell and its neighbours
	Globals = 8                       // the numbers that describe the whole position
	// Moves is how many of the last layer's numbers rate a move, one for each colour.
	Moves = 2
)

// Where each part of a role's weights starts. A layer has a row for each number in its
// window, and then for each global. The value has one hidden layer, which reads the globals,
// then the sums of the last layer's other numbers over the board, and then their peaks.
const (
	LayerRows  = Window + Globals
	HiddenRow  = Layers * LayerRows
	HiddenRows = Globals + 2*(Width-Moves)
	OutputRow  = HiddenRow + HiddenRows
	Rows       = OutputRow + 1
)

// One and WeightOne are what stand for 1 in a cell's numbers and in a weight.
const (
	One        = playout.Count
	WeightOne  = 1 << weightBits
	weightBits = 11
)

// Leak is what a layer divides a negative number by. With no leak, half of the numbers die in training.
const (
	Leak     = 1 << leakBits
	leakBits = 3
)

// Weights are a network for each role that may be on turn.
type Weights [2][Rows][Width]int16

//go:embed weights.bin
var embedded []byte

// Trained returns the network that the program plays with.
var Trained = sync.OnceValue(func() *Network {
	var w Weights
	if _, err := binary.Decode(embedded, binary.LittleEndian, &w); err != nil {
		panic(err)
	}
	return New(&w)
})

// A Network is weights made ready for use.
type Network struct {
	weights Weights
	layers  [2][Layers]layer
}

// New prepares a copy of w.
func New(w *Weights) *Network {
	n := &Network{weights: *w}
	for role := range n.layers {
		for l := range Layers {
			n.layers[role][l].set(w[role][l*LayerRows:][:Window])
		}
	}
	return n
}

// Weights returns what n was made from. They must not be changed.
func (n *Network) Weights() *Weights { return &n.weights }
