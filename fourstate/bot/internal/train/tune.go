package main

import (
	"os"
	"strconv"
)

func tune(name string, x float64) float64 {
	if y, err := strconv.ParseFloat(os.Getenv(name), 64); err == nil {
		return y
	}
	return x
}
