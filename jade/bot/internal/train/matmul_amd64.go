//go:build !purego

package main

import "golang.org/x/sys/cpu"

func init() {
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		matMul = matMulAVX2
	}
}

//go:noescape
func matMulAVX2(out []row, a []float32, rowOffsets, colOffsets []int32, b []row)
