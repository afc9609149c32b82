package learn

// This file has the sparse operations on which training spends its time. A table is a matrix stored row by row.

// A term selects a row of a table, and an amount by which to multiply it.
type term struct {
	offset int32 // the index of the row's first element
	amount float32
}

// gatherGo adds each term's row, multiplied by its amount, to sum.
func gatherGo(sum, table []float32, terms []term) {
	for _, t := range terms {
		for i, x := range table[t.offset:][:len(sum)] {
			sum[i] += t.amount * x
		}
	}
}

// scatterGo adds vector, multiplied by each term's amount, to that term's row.
func scatterGo(vector, table []float32, terms []term) {
	for _, t := range terms {
		row := table[t.offset:][:len(vector)]
		for i, x := range vector {
			row[i] += t.amount * x
		}
	}
}

// dotProductsGo sets products to the dot product of vector with each term's row. It ignores the amounts.
func dotProductsGo(products, table []float32, terms []term, vector *Output) {
	for n, t := range terms {
		products[n] = 0
		for i, x := range vector {
			products[n] += x * table[int(t.offset)+i]
		}
	}
}
