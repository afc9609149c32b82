//go:build !purego

package learn

import "golang.org/x/sys/cpu"

var fast = cpu.X86.HasAVX2 && cpu.X86.HasFMA

//go:noescape
func gatherAVX2(sum, table []float32, terms []term)

//go:noescape
func scatterAVX2(slope, table []float32, terms []term)

//go:noescape
func dotsAVX2(products, table []float32, terms []term, err *Output)

func gather(sum, table []float32, terms []term) {
	if fast && len(terms) > 0 {
		gatherAVX2(sum, table, terms)
	} else {
		gatherGo(sum, table, terms)
	}
}

func scatter(slope, table []float32, terms []term) {
	if fast && len(terms) > 0 {
		scatterAVX2(slope, table, terms)
	} else {
		scatterGo(slope, table, terms)
	}
}

func dots(products, table []float32, terms []term, err *Output) {
	if fast && len(terms) > 0 {
		dotsAVX2(products, table, terms, err)
	} else {
		dotsGo(products, table, terms, err)
	}
}
