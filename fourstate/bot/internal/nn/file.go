package nn

import (
	"encoding/binary"
	"errors"
	"io"
)

var errShape = errors.New("the weights were trained on other features")

// Write stores the net, with each row as one scale and a byte for each weight.
func (n *Net) Write(w io.Writer) error {
	scales, small := make([]uint8, len(n.Rows)), make([]byte, 0, len(n.Rows)*Width)
	for r, row := range n.Rows {
		var top int32
		for _, x := range row {
			top = max(top, int32(x), -int32(x))
		}
		scale := min(top/127+1, 255)
		scales[r] = uint8(scale)
		for _, x := range row {
			rounded := (2*int32(x) + 257*scale) / (2 * scale)
			small = append(small, byte(min(rounded, 255)-128))
		}
	}
	rows := uint32(len(n.Rows))
	return n.each(&rows, scales, small, func(data any) error { return binary.Write(w, binary.LittleEndian, data) })
}

// Read fills a net that [New] has given the shape of the one that was written.
func (n *Net) Read(r io.Reader) error {
	scales, small := make([]uint8, len(n.Rows)), make([]byte, len(n.Rows)*Width)
	var rows uint32
	err := n.each(&rows, scales, small, func(data any) error { return binary.Read(r, binary.LittleEndian, data) })
	if int(rows) != len(n.Rows) {
		return errShape
	}
	for r := range n.Rows {
		for i, x := range small[r*Width:][:Width] {
			n.Rows[r][i] = int16(int8(x)) * int16(scales[r])
		}
	}
	return err
}

// each visits the pieces of a file in order.
func (n *Net) each(rows *uint32, scales, small []byte, visit func(data any) error) error {
	return errors.Join(visit(rows), visit(scales), visit(small),
		visit(n.Hidden.Weights), visit(&n.Hidden.Bias), visit(n.Out.Weights), visit(&n.Out.Bias))
}
