package nn

// ExpOne is what [Exp] gives for zero.
const ExpOne = 1 << 16

const expStep = One / 64

var exps = func() (table [768]int32) {
	const ratio = 1057095000 // e to the power -1/64, times 2 to the power 30
	x := int64(1) << 30
	for i := range table {
		table[i], x = int32(x>>14), x*ratio>>30
	}
	return table
}()

// Exp returns e to the power of an output that is zero or less.
func Exp(x int32) int32 {
	if i := uint32(expStep/2-x) / expStep; i < uint32(len(exps)) {
		return exps[i]
	}
	return 0
}
