package nn

import "slices"

// Certain is the Amount of a feature that is wholly present, and the odds of what is sure.
const Certain = 1<<15 - 1

// A Feature adds a share of one row of weights to a sum.
type Feature struct {
	Row    uint16
	Amount int16
}

// A Schema hands out the rows of a net's first layer.
type Schema struct{ Rows int }

// A Block is the rows for one question. An answer past the last counts as the last.
type Block struct{ first, last uint16 }

// A Grid is the rows for two questions that are asked together.
type Grid struct{ first, lastRow, lastCol uint16 }

// Block reserves rows for answers from 0 to n-1.
func (s *Schema) Block(n int) Block {
	s.Rows += n
	return Block{uint16(s.Rows - n), uint16(n - 1)}
}

// Grid reserves rows for every pair of answers.
func (s *Schema) Grid(rows, cols int) Grid {
	return Grid{s.Block(rows * cols).first, uint16(rows - 1), uint16(cols - 1)}
}

// A Part is the sum of some features and of two earlier parts, so that what
// many cases share is added up once. Part 0 is empty.
type Part struct {
	End   uint16 // where its features end, and the next part's begin
	Bases [2]uint16
}

// An Input is a number of cases for a net to judge, such as all the moves of a position.
type Input struct {
	Features []Feature
	Parts    []Part
	// Cases holds the first part of each case, which has one for each of the net's groups.
	Cases []uint16
}

// Reset empties the input, and keeps its memory.
func (in *Input) Reset() {
	in.Features, in.Parts, in.Cases = in.Features[:0], append(in.Parts[:0], Part{}), in.Cases[:0]
}

// Pick adds an answer to the part that is being made.
func (in *Input) Pick(b Block, answer int) { in.Weigh(b, answer, Certain) }

// Weigh adds an amount of an answer.
func (in *Input) Weigh(b Block, answer int, amount int32) {
	in.Features = append(in.Features, Feature{b.first + min(uint16(answer), b.last), int16(amount)})
}

// Cross adds a pair of answers.
func (in *Input) Cross(g Grid, row, col int) {
	at := min(uint16(row), g.lastRow)*(g.lastCol+1) + min(uint16(col), g.lastCol)
	in.Features = append(in.Features, Feature{g.first + at, Certain})
}

// End closes the part that is being made, on top of two earlier ones, and returns its number.
func (in *Input) End(base, other uint16) uint16 {
	in.Parts = append(in.Parts, Part{uint16(len(in.Features)), [2]uint16{base, other}})
	return uint16(len(in.Parts) - 1)
}

// Judge makes a case that begins with a part.
func (in *Input) Judge(part uint16) { in.Cases = append(in.Cases, part) }

// Of returns a part's own features.
func (in *Input) Of(part int) []Feature { return in.Features[in.Parts[part-1].End:in.Parts[part].End] }

// Clone returns a copy that shares no memory.
func (in *Input) Clone() Input {
	return Input{slices.Clone(in.Features), slices.Clone(in.Parts), slices.Clone(in.Cases)}
}

// Only returns a copy with just some cases, each of one part.
func (in *Input) Only(cases []int) Input {
	renamed, size := make([]uint16, len(in.Parts)), 0
	for _, c := range cases {
		renamed[in.Cases[c]] = 1
	}
	for part := len(in.Parts) - 1; part > 0; part-- {
		if bases := in.Parts[part].Bases; renamed[part] != 0 {
			renamed[bases[0]], renamed[bases[1]] = 1, 1
			size += len(in.Of(part))
		}
	}
	renamed[0] = 0
	out := Input{make([]Feature, 0, size), make([]Part, 1, 3*len(cases)+2), make([]uint16, 0, len(cases))}
	for part, p := range in.Parts {
		if renamed[part] != 0 {
			out.Features = append(out.Features, in.Of(part)...)
			renamed[part] = out.End(renamed[p.Bases[0]], renamed[p.Bases[1]])
		}
	}
	for _, c := range cases {
		out.Judge(renamed[in.Cases[c]])
	}
	return out
}
