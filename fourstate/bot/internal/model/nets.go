package model

import (
	"bytes"
	_ "embed"
	"io"
	"sync"

	"jadewar/fourstate/bot/internal/nn"
)

// Nets holds the bot's four neural nets.
type Nets struct {
	Belief       *nn.Net // Predicts the kind of a hidden piece.
	HumanPolicy  *nn.Net // Predicts the move that a person would make.
	ExpertPolicy *nn.Net // Chooses strong moves, which it has learned from self-play.
	Value        *nn.Net // Predicts the result of a war in which the expert policy plays on.
}

// Untrained returns nets of the right shapes, with every weight zero.
func Untrained() *Nets {
	return &Nets{
		Belief:       nn.New(beliefFeatures.rows, 1),
		HumanPolicy:  nn.New(policyFeatures.rows, 1),
		ExpertPolicy: nn.New(policyFeatures.rows, 1),
		Value:        nn.New(valueFeatures.rows, 4), // There is a group for each army.
	}
}

// inFileOrder returns the nets in the order in which they are stored.
func (n *Nets) inFileOrder() []*nn.Net {
	return []*nn.Net{n.Belief, n.HumanPolicy, n.ExpertPolicy, n.Value}
}

// Write stores the nets in the format of weights.bin.
func (n *Nets) Write(w io.Writer) error {
	for _, net := range n.inFileOrder() {
		if err := net.Write(w); err != nil {
			return err
		}
	}
	return nil
}

//go:embed weights.bin
var weights []byte

// Trained returns the nets that are embedded in the program. They are decoded on the first call, which panics if the
// features have changed since they were trained.
var Trained = sync.OnceValue(func() *Nets {
	nets := Untrained()
	r := bytes.NewReader(weights)
	for _, net := range nets.inFileOrder() {
		if err := net.Read(r); err != nil {
			panic(err)
		}
	}
	return nets
})
