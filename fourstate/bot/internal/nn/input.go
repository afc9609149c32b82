package nn

import "slices"

// ProbOne is the fixed-point value of 1 in the probability of a piece's kind and in the Amount of a feature. It is the
// greatest int16. The results of [Exp] have a different unit, [ExpScale].
const ProbOne = 1<<15 - 1

// A Feature is one non-zero input of a net. It adds a row of the embedding table, multiplied by Amount, to a sum.
type Feature struct {
	Row    uint16
	Amount int16 // in units of ProbOne
}

// A Part is the sum of its own features and of two earlier parts. Features that many samples share are put in a part
// of their own, so that they are added up only once.
type Part struct {
	End   uint16    // the index in Input.Features after the part's last feature
	Bases [2]uint16 // the indexes of the earlier parts
}

// EmptyPart is the index of the part that has no features.
const EmptyPart = 0

// An Input is a batch of samples for a net, such as one sample for each legal move in a position.
//
// To build one, call Reset. Then add features with OneHot, Scaled and Cross, finish each part with EndPart, and mark
// the parts that the net should evaluate with AddSample.
type Input struct {
	Features []Feature
	Parts    []Part
	// Samples holds the index of each sample's first part. A sample consists of [Net.Groups] consecutive parts.
	Samples []uint16
}

// Reset empties the input, and keeps its memory for reuse.
func (in *Input) Reset() {
	in.Features = in.Features[:0]
	in.Parts = append(in.Parts[:0], Part{}) // This is the part at index EmptyPart.
	in.Samples = in.Samples[:0]
}

// OneHot adds a categorical feature to the current part. A value that is out of range counts as the block's last.
func (in *Input) OneHot(b Block, value int) { in.Scaled(b, value, ProbOne) }

// Scaled adds a numeric feature to the current part. The amount is in units of [ProbOne].
func (in *Input) Scaled(b Block, index int, amount int32) {
	in.Features = append(in.Features, Feature{Row: b.firstRow + min(uint16(index), b.maxValue), Amount: int16(amount)})
}

// Cross adds a combination of two values to the current part. A value that is out of range counts as the last.
func (in *Input) Cross(g Grid, x, y int) {
	offset := min(uint16(x), g.maxX)*(g.maxY+1) + min(uint16(y), g.maxY)
	in.Features = append(in.Features, Feature{Row: g.firstRow + offset, Amount: ProbOne})
}

// EndPart finishes the current part and returns its index. The part's sum includes those of the two base parts,
// either of which may be [EmptyPart].
func (in *Input) EndPart(base1, base2 uint16) uint16 {
	in.Parts = append(in.Parts, Part{End: uint16(len(in.Features)), Bases: [2]uint16{base1, base2}})
	return uint16(len(in.Parts) - 1)
}

// AddSample appends a sample that starts at the given part.
func (in *Input) AddSample(firstPart uint16) { in.Samples = append(in.Samples, firstPart) }

// PartFeatures returns the features of a part, without those of its bases.
func (in *Input) PartFeatures(part int) []Feature {
	return in.Features[in.Parts[part-1].End:in.Parts[part].End]
}

// Clone returns a copy that shares no memory with in.
func (in *Input) Clone() Input {
	return Input{Features: slices.Clone(in.Features), Parts: slices.Clone(in.Parts), Samples: slices.Clone(in.Samples)}
}

// Select returns a copy that has only the samples with the given indexes, in that order. It is for nets with one
// group.
func (in *Input) Select(samples []int) Input {
	needed := make([]bool, len(in.Parts))
	for _, sample := range samples {
		needed[in.Samples[sample]] = true
	}
	featureCount := 0
	for part := len(in.Parts) - 1; part > EmptyPart; part-- {
		if needed[part] {
			for _, base := range in.Parts[part].Bases {
				needed[base] = true
			}
			featureCount += len(in.PartFeatures(part))
		}
	}

	out := Input{
		Features: make([]Feature, 0, featureCount),
		Parts:    make([]Part, 1, 3*len(samples)+2), // enough for a policy net's input
		Samples:  make([]uint16, 0, len(samples)),
	}
	newIndex := make([]uint16, len(in.Parts))
	for part := EmptyPart + 1; part < len(in.Parts); part++ {
		if needed[part] {
			bases := in.Parts[part].Bases
			out.Features = append(out.Features, in.PartFeatures(part)...)
			newIndex[part] = out.EndPart(newIndex[bases[0]], newIndex[bases[1]])
		}
	}
	for _, sample := range samples {
		out.AddSample(newIndex[in.Samples[sample]])
	}
	return out
}
