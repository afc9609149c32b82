//go:build !amd64 || purego

package learn

func gather(sum, table []float32, terms []term)    { gatherGo(sum, table, terms) }
func scatter(slope, table []float32, terms []term) { scatterGo(slope, table, terms) }

func dots(products, table []float32, terms []term, err *Output) { dotsGo(products, table, terms, err) }
