//go:build !purego

package main

import "golang.org/x/sys/cpu"

func init() {
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		product = productAVX2
	}
}

//go:noescape
func productAVX2(out []row, a []float32, starts, steps []int32, b []row)
