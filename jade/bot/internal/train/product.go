package main

import "jadewar/jade/bot/internal/network"

type row = [network.Width]float32

// product adds to each out[i] the sum over k of a[starts[i]+steps[k]] times b[k]. The length of starts is a multiple of four.
var product = productPlain

func productPlain(out []row, a []float32, starts, steps []int32, b []row) {
	for i, start := range starts {
		for k, step := range steps {
			addTimes(&out[i], a[start+step], &b[k])
		}
	}
}

func addTimes(to *row, n float32, r *row) {
	for k, w := range r {
		to[k] += n * w
	}
}
