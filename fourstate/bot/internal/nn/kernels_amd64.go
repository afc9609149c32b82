//go:build !purego

package nn

import "golang.org/x/sys/cpu"

// This file chooses between the assembly routines and their equivalents in nn.go, which document them.

//go:noescape
func addRowsAVX2(sum, a, b *[Width]int16, rows [][Width]int16, features []Feature)

//go:noescape
func applyAVX2(d *Dense, out *Output, in []int16)

func addRows(sum, a, b *[Width]int16, rows [][Width]int16, features []Feature) {
	if cpu.X86.HasAVX2 {
		addRowsAVX2(sum, a, b, rows, features)
	} else {
		addRowsGo(sum, a, b, rows, features)
	}
}

func (d *Dense) apply(out *Output, in []int16) {
	if cpu.X86.HasAVX2 {
		applyAVX2(d, out, in)
	} else {
		d.applyGo(out, in)
	}
}
