//go:build !purego

package main

import "golang.org/x/sys/cpu"

func init() {
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		matMul = matMulAVX2
		addLeaky = addLeakyAVX2
		pool = poolAVX2
		unpool = unpoolAVX2
	}
}

//go:noescape
func matMulAVX2(out []row, a []float32, rowOffsets, colOffsets []int32, b []row)

//go:noescape
func addLeakyAVX2(dst, src, gate []row, leak float32)

//go:noescape
func poolAVX2(sums, maxima *row, in []row)

//go:noescape
func unpoolAVX2(grad, in []row, maxima, sumGrad, maxGrad *row)
