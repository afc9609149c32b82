package model

import (
	"bytes"
	_ "embed"
	"io"
	"sync"

	"jadewar/fourstate/bot/internal/nn"
)

// Nets are all that the bot has learned.
type Nets struct {
	Belief *nn.Net // what a hidden piece is
	People *nn.Net // which move a person makes
	Expert *nn.Net // which move wins
	Judge  *nn.Net // how a war will end, if experts play on
}

// Untrained returns nets of the right shapes, with every weight zero.
func Untrained() *Nets {
	return &Nets{nn.New(pieceRows.Rows, 1), nn.New(moveRows.Rows, 1), nn.New(moveRows.Rows, 1), nn.New(armyRows.Rows, 4)}
}

func (n *Nets) all() []*nn.Net { return []*nn.Net{n.Belief, n.People, n.Expert, n.Judge} }

// Write stores the nets.
func (n *Nets) Write(w io.Writer) error {
	for _, net := range n.all() {
		if err := net.Write(w); err != nil {
			return err
		}
	}
	return nil
}

// readNets reads what Write stored.
func readNets(data []byte) (*Nets, error) {
	n, r := Untrained(), bytes.NewReader(data)
	for _, net := range n.all() {
		if err := net.Read(r); err != nil {
			return nil, err
		}
	}
	return n, nil
}

//go:embed weights.bin
var weights []byte

// Trained returns the nets that the program carries. They are unpacked when first needed.
var Trained = sync.OnceValue(func() *Nets {
	n, err := readNets(weights)
	if err != nil {
		panic(err)
	}
	return n
})
