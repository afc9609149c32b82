package bot

import "jadewar/jade"

// Lean returns the share of self-play games that Cross wins on a board when
// Cross starts, and whether that size has been measured. The share is the same
// for a board with its rows and columns swapped.
func Lean(size jade.Size) (crossShare float64, measured bool) {
	crossShare, measured = crossWinRates[[2]int{min(size.Rows, size.Cols), max(size.Rows, size.Cols)}]
	return crossShare, measured
}

// crossWinRates is keyed by the shorter side of the board and then the longer. docs/reference/jade.md says how it was
// measured.
var crossWinRates = map[[2]int]float64{
	{5, 5}: 1.00, {5, 6}: 0.73, {5, 7}: 0.92, {5, 8}: 0.09,
	{6, 6}: 0.92, {6, 7}: 0.79, {6, 8}: 0.39, {6, 9}: 0.19,
	{7, 7}: 0.96, {7, 8}: 0.79, {7, 9}: 0.85, {7, 10}: 0.29, {7, 11}: 0.29,
	{8, 8}: 0.78, {8, 9}: 0.80, {8, 10}: 0.70, {8, 11}: 0.50, {8, 12}: 0.30,
	{9, 9}: 0.75, {9, 10}: 0.81, {9, 11}: 0.78, {9, 12}: 0.58, {9, 13}: 0.42,
	{10, 10}: 0.71, {10, 11}: 0.70, {10, 12}: 0.68, {10, 13}: 0.58,
	{11, 11}: 0.65, {11, 13}: 0.72, {11, 15}: 0.58,
	{12, 12}: 0.66,
	{13, 13}: 0.58,
}
