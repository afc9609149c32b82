package bot

import (
	"math/rand/v2"

	"jadewar/fourstate"
)

// times is for every product that is then added to something. Some processors
// would fuse the two steps, round differently, and so choose another move.
func times(a, b float64) float64 { return float64(a * b) }

// byKind holds a number for each kind of piece: most often the odds that one piece is of it.
type byKind [fourstate.Hidden]float64

func (a *byKind) dot(b *byKind) (sum float64) {
	for k := range a {
		sum += times(a[k], b[k])
	}
	return sum
}

func (a *byKind) sum() (sum float64) {
	for _, x := range a {
		sum += x
	}
	return sum
}

func (a *byKind) add(b *byKind) {
	for k, x := range b {
		a[k] += x
	}
}

// normalise scales odds to add up to one, unless all are zero.
func (a *byKind) normalise() {
	if sum := a.sum(); sum > 0 {
		scale := 1 / sum
		for k := range a {
			a[k] *= scale
		}
	}
}

// draw picks a kind by its odds, but never leaves an army without its COLOURS.
func (a *byKind) draw(rng *rand.Rand) kind {
	const certain = 0.99
	if a[fourstate.Colours] > certain {
		return fourstate.Colours
	}
	lot := times(rng.Float64(), a.sum())
	for k, chance := range a {
		lot -= chance
		if lot < 0 {
			return kind(k)
		}
	}
	return fourstate.Captain // The odds are all zero only if the history is of another war.
}
