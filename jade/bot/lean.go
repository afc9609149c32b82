package bot

import "jadewar/jade"

// Lean returns the share of self-play games that Cross wins on a board when
// Cross starts, and whether that size has been measured. The share is the same
// for a board with its rows and columns swapped.
func Lean(size jade.Size) (crossShare float64, measured bool) {
	crossShare, measured = crossWinRates[[2]int{min(size.Rows, size.Cols), max(size.Rows, size.Cols)}]
	return crossShare, measured
}

// crossWinRates is keyed by the shorter side of the board and then the longer. docs/jade.md says how it was measured.
var crossWinRates = map[[2]int]float64{
	{5, 5}: 0.970, {5, 6}: 0.845, {5, 7}: 0.595,
	{6, 6}: 0.845, {6, 7}: 0.835, {6, 8}: 0.655, {6, 9}: 0.300,
	{7, 7}: 0.860, {7, 8}: 0.840, {7, 9}: 0.730, {7, 10}: 0.470, {7, 11}: 0.175,
	{8, 8}: 0.865, {8, 9}: 0.840, {8, 10}: 0.770, {8, 11}: 0.560, {8, 12}: 0.300,
	{9, 9}: 0.895, {9, 10}: 0.860, {9, 11}: 0.775, {9, 13}: 0.400,
	{10, 10}: 0.875, {10, 11}: 0.810, {10, 12}: 0.800, {10, 13}: 0.655,
	{11, 11}: 0.845, {11, 13}: 0.810, {11, 15}: 0.610,
	{12, 12}: 0.860,
	{13, 13}: 0.800,
}
