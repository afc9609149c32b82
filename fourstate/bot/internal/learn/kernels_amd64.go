//go:build !purego

package learn

import "golang.org/x/sys/cpu"

// This file chooses between the assembly routines and their equivalents in kernels.go, which document them.

var useAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasFMA

//go:noescape
func gatherAVX2(sum, table []float32, terms []term)

//go:noescape
func scatterAVX2(vector, table []float32, terms []term)

//go:noescape
func dotProductsAVX2(products, table []float32, terms []term, vector *Output)

func gather(sum, table []float32, terms []term) {
	if useAVX2 && len(terms) > 0 {
		gatherAVX2(sum, table, terms)
	} else {
		gatherGo(sum, table, terms)
	}
}

func scatter(vector, table []float32, terms []term) {
	if useAVX2 && len(terms) > 0 {
		scatterAVX2(vector, table, terms)
	} else {
		scatterGo(vector, table, terms)
	}
}

func dotProducts(products, table []float32, terms []term, vector *Output) {
	if useAVX2 && len(terms) > 0 {
		dotProductsAVX2(products, table, terms, vector)
	} else {
		dotProductsGo(products, table, terms, vector)
	}
}
