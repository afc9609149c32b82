package nn

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
)

// A stored net consists of these little-endian sections: the number of embedding rows, a one-byte scale for each row,
// a signed byte for each embedding weight, and then the weights and the bias of each dense layer.

var errWrongShape = errors.New("the weights were trained on other features")

// Write stores the net. It quantises the embedding weights to one byte each, which halves the size of the file.
func (n *Net) Write(w io.Writer) error {
	scales := make([]uint8, len(n.Rows))
	quantised := make([]byte, 0, len(n.Rows)*Width)
	for r, row := range n.Rows {
		var maxAbs int32
		for _, x := range row {
			maxAbs = max(maxAbs, int32(x), -int32(x))
		}
		scale := min(maxAbs/math.MaxInt8+1, math.MaxUint8)
		scales[r] = uint8(scale)
		for _, x := range row {
			// The offset makes the dividend positive, so that the division rounds both signs to the nearest value.
			const offset = 128
			rounded := (2*int32(x) + (2*offset+1)*scale) / (2 * scale)
			quantised = append(quantised, byte(min(rounded, math.MaxUint8)-offset))
		}
	}
	if err := binary.Write(w, binary.LittleEndian, uint32(len(n.Rows))); err != nil {
		return err
	}
	return n.eachSection(scales, quantised, func(section any) error {
		return binary.Write(w, binary.LittleEndian, section)
	})
}

// Read loads what Write stored into a net that [New] has returned. The net may have more embedding rows than were
// stored, and those stay zero. So features can be added after the old ones without training from nothing.
func (n *Net) Read(r io.Reader) error {
	var rowCount uint32
	if err := binary.Read(r, binary.LittleEndian, &rowCount); err != nil {
		return err
	}
	if int(rowCount) > len(n.Rows) {
		return errWrongShape
	}
	scales := make([]uint8, rowCount)
	quantised := make([]byte, rowCount*Width)
	err := n.eachSection(scales, quantised, func(section any) error {
		return binary.Read(r, binary.LittleEndian, section)
	})
	if err != nil {
		return err
	}
	for row, scale := range scales {
		for i, x := range quantised[row*Width:][:Width] {
			n.Rows[row][i] = int16(int8(x)) * int16(scale)
		}
	}
	return nil
}

// eachSection calls visit with the sections of a stored net that follow the number of rows, in order.
func (n *Net) eachSection(scales, quantised []byte, visit func(section any) error) error {
	sections := []any{scales, quantised, n.Hidden.Weights, &n.Hidden.Bias, n.Out.Weights, &n.Out.Bias}
	for _, section := range sections {
		if err := visit(section); err != nil {
			return err
		}
	}
	return nil
}
