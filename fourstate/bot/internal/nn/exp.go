package nn

// ExpScale is the fixed-point value of 1 in the result of [Exp], and in the values and expected scores that are
// computed from it. It is about twice [ProbOne], the unit of the probabilities that must fit in an int16.
const ExpScale = 1 << 16

// expStep is the distance between the arguments of two neighbouring entries of expTable.
const expStep = One / 64

// expTable holds e to the power -i/64 at index i. It is computed in integers because math.Exp may round differently
// on different processors.
var expTable = func() (table [768]int32) {
	const (
		fractionBits = 30
		ratio        = 1057095000 // e to the power -1/64, with fractionBits bits after the point
	)
	x := int64(1) << fractionBits
	for i := range table {
		table[i] = int32(x * ExpScale >> fractionBits)
		x = x * ratio >> fractionBits
	}
	return table
}()

// Exp returns e to the power x, in units of [ExpScale]. The argument is in units of [One], and must not be
// positive.
func Exp(x int32) int32 {
	// Adding half a step rounds to the nearest entry.
	if i := uint32(expStep/2-x) / expStep; i < uint32(len(expTable)) {
		return expTable[i]
	}
	return 0
}
