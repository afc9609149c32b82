package learn

import (
	"slices"

	"jadewar/fourstate/bot/internal/nn"
)

// An Output is a net's answer for one case, or the gradient of a loss by it.
type Output = [narrow]float32

// A term is an amount of the row that starts at an offset in a table.
type term struct {
	offset int32
	amount float32
}

// A pass is one goroutine's memory for running a net forwards and backwards.
type pass struct {
	gradient      []float32
	sums, slopes  []float32 // each part's sum, and the gradient by it
	terms         []term
	ends          []int // in terms: of each part's features, then of each case's two dense layers
	outputs, errs []Output
	dots          []float32
}

func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// list closes a list of terms and returns it.
func (p *pass) list() []term {
	p.ends = append(p.ends, len(p.terms))
	return p.listed(len(p.ends) - 1)
}

func (p *pass) listed(i int) []term { return p.terms[p.ends[i-1]:p.ends[i]] }

// activate lists the inputs of a dense layer that a ReLU lets through, and then its bias.
func (p *pass) activate(inputs []float32) []term {
	n := len(p.terms)
	terms := slices.Grow(p.terms, len(inputs)+1)[:n+len(inputs)+1]
	for i, x := range inputs {
		terms[n] = term{int32(i * narrow), x}
		n += positive(x)
	}
	terms[n] = term{int32(len(inputs) * narrow), 1}
	p.terms = terms[:n+1]
	return p.list()
}

func positive(x float32) int {
	if x > 0 {
		return 1
	}
	return 0
}

func bases(part nn.Part) []term {
	return []term{{int32(part.Bases[0]) * width, 1}, {int32(part.Bases[1]) * width, 1}}
}

func (p *pass) forward(n *Net, in *nn.Input) []Output {
	l := n.cut(n.Weights)
	p.sums, p.outputs = resize(p.sums, len(in.Parts)*width), resize(p.outputs, len(in.Cases))
	p.terms, p.ends = p.terms[:0], append(p.ends[:0], 0)
	clear(p.sums)
	clear(p.outputs)
	for part := 1; part < len(in.Parts); part++ {
		for _, f := range in.Of(part) {
			p.terms = append(p.terms, term{int32(f.Row) * width, float32(f.Amount) * (1.0 / nn.Certain)})
		}
		sum := p.sums[part*width:][:width]
		gather(sum, p.sums, bases(in.Parts[part]))
		gather(sum, l.rows, p.list())
	}
	for i, first := range in.Cases {
		var hidden Output
		gather(hidden[:], l.hidden, p.activate(p.sums[int(first)*width:][:n.Groups*width]))
		gather(p.outputs[i][:], l.out, p.activate(hidden[:]))
	}
	return p.outputs
}

// backward adds the gradient for the input that forward has just run, from p.errs.
func (p *pass) backward(n *Net, in *nn.Input) {
	l, g := n.cut(n.Weights), n.cut(p.gradient)
	p.slopes = resize(p.slopes, len(p.sums))
	clear(p.slopes)
	for i, first := range in.Cases {
		var hidden Output
		at := len(in.Parts) + 2*i
		p.denseBack(hidden[:], l.out, g.out, &p.errs[i], p.listed(at+1))
		p.denseBack(p.slopes[int(first)*width:], l.hidden, g.hidden, &hidden, p.listed(at))
	}
	for part := len(in.Parts) - 1; part > 0; part-- {
		slope := p.slopes[part*width:][:width]
		scatter(slope, p.slopes, bases(in.Parts[part]))
		scatter(slope, g.rows, p.listed(part))
	}
}

func (p *pass) denseBack(slopes, weights, gradient []float32, err *Output, inputs []term) {
	scatter(err[:], gradient, inputs)
	p.dots = resize(p.dots, len(inputs))
	dots(p.dots, weights, inputs, err)
	for i, t := range inputs[:len(inputs)-1] {
		slopes[uint32(t.offset)/narrow] += p.dots[i]
	}
}

// gatherGo adds each term's row of the table to sum.
func gatherGo(sum, table []float32, terms []term) {
	for _, t := range terms {
		for i, x := range table[t.offset:][:len(sum)] {
			sum[i] += t.amount * x
		}
	}
}

// scatterGo adds slope to each term's row of the table.
func scatterGo(slope, table []float32, terms []term) {
	for _, t := range terms {
		row := table[t.offset:][:len(slope)]
		for i, x := range slope {
			row[i] += t.amount * x
		}
	}
}

// dotsGo gives the dot product of err with each term's row of the table.
func dotsGo(products, table []float32, terms []term, err *Output) {
	for n, t := range terms {
		products[n] = 0
		for i, x := range err {
			products[n] += x * table[int(t.offset)+i]
		}
	}
}
