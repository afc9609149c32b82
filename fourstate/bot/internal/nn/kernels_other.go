//go:build !amd64 || purego

package nn

func addRows(sum, a, b *[Width]int16, rows [][Width]int16, features []Feature) {
	addRowsGo(sum, a, b, rows, features)
}

func (d *Dense) apply(out *Output, in []int16) { d.applyGo(out, in) }
