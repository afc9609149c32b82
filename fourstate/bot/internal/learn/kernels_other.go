//go:build !amd64 || purego

package learn

func gather(sum, table []float32, terms []term)     { gatherGo(sum, table, terms) }
func scatter(vector, table []float32, terms []term) { scatterGo(vector, table, terms) }

func dotProducts(products, table []float32, terms []term, vector *Output) {
	dotProductsGo(products, table, terms, vector)
}
