package main

import (
	"math"

	"jadewar/jade"
	"jadewar/jade/bot/internal/network"
	"jadewar/jade/bot/internal/playout"
)

const (
	width  = network.Width
	pooled = width - network.Moves
	// valueWeight is how much the value's loss counts beside the moves'.
	valueWeight = 3
)

// A pass runs a network forwards and backwards in floating point, on one size of board.
type pass struct {
	*playout.Playout
	starts  []int32 // where each cell's numbers start in a plane, padded for product
	window  [network.Window]int32
	planes  [network.Layers + 1][]float32 // each layer's input, and the last one's output
	blame   []float32                     // the loss's slope for each number of a plane
	cells   []row                         // a plane or its blame, without the frame
	summary [network.HiddenRows]float32
	peaks   [width]int32
	hidden  row
}

func newPass(start playout.Position, seed uint64) *pass {
	p := &pass{Playout: playout.New(start, seed), blame: make([]float32, start.Area*width)}
	for i := range (len(p.Cells) + 3) &^ 3 {
		p.starts = append(p.starts, int32(p.Cells[i%len(p.Cells)])*int32(width))
	}
	for l := range p.planes {
		p.planes[l] = make([]float32, start.Area*width)
	}
	p.cells = make([]row, len(p.starts))
	return p
}

func at(plane []float32, start int32) *row { return (*row)(plane[start:]) }

// leak returns what n is multiplied by on its way out of a layer, without a branch.
func leak(n float32) float32 { return leaks[math.Float32bits(n)>>31] }

var leaks = [2]float32{1, 1.0 / network.Leak}

// forward returns the odds of the role on turn, in doublings.
func (p *pass) forward(w *rows, s *playout.Study, turn jade.Role) float32 {
	starts := p.starts[:len(p.Cells)]
	for tap, step := range s.Around(p.Stride) {
		for k := range width {
			p.window[tap*width+k] = int32(step*width + k)
		}
	}
	for i, cell := range p.Cells {
		in := at(p.planes[0], starts[i])
		for k, n := range &s.Features[cell] {
			in[k] = float32(n) / network.One
		}
	}
	clear(p.summary[:])
	for i, n := range network.Describe(s, turn) {
		p.summary[i] = float32(n) / network.One
	}
	for l := range network.Layers {
		weights := w[l*network.LayerRows:]
		bias := weigh(p.summary[:network.Globals], weights[network.Window:])
		for i := range p.cells {
			p.cells[i] = bias
		}
		product(p.cells, p.planes[l], p.starts, p.window[:], weights)
		for i, start := range starts {
			out := at(p.planes[l+1], start)
			for k, n := range &p.cells[i] {
				out[k] = n * leak(n)
			}
		}
	}
	sums, peaks := p.summary[network.Globals:], p.summary[network.Globals+pooled:]
	share := 1 / float32(network.Spread(p.Size))
	for _, start := range starts {
		for k, n := range at(p.planes[network.Layers], start)[network.Moves:] {
			if sums[k] += n * share; n > peaks[k] {
				peaks[k], p.peaks[k] = n, start
			}
		}
	}
	odds := p.summary[0]
	for k, n := range weigh(p.summary[:], w[network.HiddenRow:]) {
		p.hidden[k] = max(n, 0)
		odds += p.hidden[k] * w[network.OutputRow][k]
	}
	return odds
}

func weigh(numbers []float32, weights []row) (sums row) {
	for i, n := range numbers {
		addTimes(&sums, n, &weights[i])
	}
	return sums
}

// A loss is the cross-entropy of the value and of the moves, in bits.
type loss struct{ value, moves float64 }

// learn adds to gradient the slope of the loss on one study. back is [backwards] of w.
func (p *pass) learn(w, back, gradient *rows, s *playout.Study, l *lesson) loss {
	chance := 1 / (1 + math.Exp2(-float64(p.forward(w, s, p.Turn))))
	p.blameValue(w, gradient, valueWeight*(float32(chance)-l.Value))
	target := float64(l.Value)
	result := loss{-target*math.Log2(chance+1e-9) - (1-target)*math.Log2(1-chance+1e-9), p.blameMoves(s, l)}
	p.backward(back, gradient)
	return result
}

// blameValue sets the blame of the last plane, given that of the odds.
func (p *pass) blameValue(w, gradient *rows, odds float32) {
	var hidden, each row
	addTimes(&gradient[network.OutputRow], odds, &p.hidden)
	for k, n := range p.hidden {
		if n > 0 {
			hidden[k] = odds * w[network.OutputRow][k]
		}
	}
	var summary [network.HiddenRows]float32
	for i, n := range p.summary {
		addTimes(&gradient[network.HiddenRow+i], n, &hidden)
		for k, blame := range hidden {
			summary[i] += blame * w[network.HiddenRow+i][k]
		}
	}
	for k := range pooled {
		each[network.Moves+k] = summary[network.Globals+k] / float32(network.Spread(p.Size))
	}
	for _, start := range p.starts {
		*at(p.blame, start) = each
	}
	for k := range pooled {
		if peak := network.Globals + pooled + k; p.summary[peak] > 0 {
			at(p.blame, p.peaks[k])[network.Moves+k] += summary[peak]
		}
	}
}

// blameMoves sets the blame of the moves' ratings, and returns their loss.
func (p *pass) blameMoves(s *playout.Study, l *lesson) (loss float64) {
	ratings, total := p.planes[network.Layers], 0.0
	index := func(t target) int { return t.Move.Cell()*width + s.Colour(t.Move) }
	for _, t := range l.Moves {
		total += math.Exp2(float64(ratings[index(t)]))
	}
	for _, t := range l.Moves {
		rating := float64(ratings[index(t)])
		p.blame[index(t)] = float32(math.Exp2(rating)/total+1e-9) - t.Share
		loss -= float64(t.Share) * rating
	}
	return loss + math.Log2(total)
}

// backward carries the blame of the last plane through the layers.
func (p *pass) backward(back, gradient *rows) {
	starts := p.starts[:len(p.Cells)]
	for i, start := range starts {
		p.cells[i] = *at(p.blame, start)
	}
	for l := network.Layers - 1; l >= 0; l-- {
		var bias row
		for i, start := range starts {
			blame, out := &p.cells[i], at(p.planes[l+1], start)
			for k, n := range out {
				blame[k] *= leak(n)
				bias[k] += blame[k]
			}
			*at(p.blame, start) = *blame
		}
		slopes := gradient[l*network.LayerRows:]
		product(slopes, p.planes[l], p.window[:], starts, p.cells)
		for i, n := range p.summary[:network.Globals] {
			addTimes(&slopes[network.Window+i], n, &bias)
		}
		if clear(p.cells); l > 0 {
			product(p.cells, p.blame, p.starts, p.window[:], back[l*network.LayerRows:])
		}
	}
}

// backwards returns the layers that carry blame: each neighbour is swapped with the opposite one, and inputs with outputs.
func backwards(w *rows) *rows {
	var back rows
	for l := range network.Layers {
		from, to := w[l*network.LayerRows:], back[l*network.LayerRows:]
		for tap, opposite := range [...]int{0, 4, 5, 6, 1, 2, 3} {
			for in := range width {
				for out, weight := range &from[tap*width+in] {
					to[opposite*width+out][in] = weight
				}
			}
		}
	}
	return &back
}
