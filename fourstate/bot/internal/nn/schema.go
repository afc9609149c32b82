package nn

// A Schema assigns rows of a net's embedding table to features, in the order in which they are reserved. Trained
// weights are therefore valid only as long as that order stays the same.
type Schema struct{ Rows int }

// A Block is the range of rows of one categorical feature, with a row for each value.
type Block struct{ firstRow, maxValue uint16 }

// A Grid is the range of rows of a feature cross, which has a row for each combination of two values x and y.
type Grid struct{ firstRow, maxX, maxY uint16 }

// Block reserves rows for a feature with values from 0 to n-1.
func (s *Schema) Block(n int) Block {
	block := Block{firstRow: uint16(s.Rows), maxValue: uint16(n - 1)}
	s.Rows += n
	return block
}

// Grid reserves rows for a feature cross with x from 0 to nx-1 and y from 0 to ny-1.
func (s *Schema) Grid(nx, ny int) Grid {
	return Grid{firstRow: s.Block(nx * ny).firstRow, maxX: uint16(nx - 1), maxY: uint16(ny - 1)}
}
