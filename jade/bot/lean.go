package bot

import "jadewar/jade"

// Lean returns the share of self-play games that Cross wins on a board when
// Cross starts, and whether that size has been measured. A board leans the same
// way with its rows and columns swapped.
func Lean(size jade.Size) (crossShare float64, measured bool) {
	crossShare, measured = leans[[2]int{min(size.Rows, size.Cols), max(size.Rows, size.Cols)}]
	return crossShare, measured
}

// leans is keyed by the shorter side and then the longer. docs/jade-bot.md says how it was measured.
var leans = map[[2]int]float64{}
