package bot

import (
	"math/rand/v2"

	"jadewar/fourstate"
)

// A Level is how well a Player plays.
type Level int

// The levels.
const (
	Easy   Level = iota // misses most moves, and is careless of its pieces and its COLOURS
	Normal              // plays soundly, but misses some moves
	Hard                // weighs every move, and plays out the best
)

// A skill is what sets one level apart from another.
type skill struct {
	overlooks float64 // the share of its moves that it fails to think of
	whim      float64 // the most that chance adds to a move's score
	care      float64 // the share of threats to its pieces that it heeds
	guards    bool    // it watches the ways to its side's COLOURS
	searches  bool
}

var skills = [...]skill{
	Easy:   {overlooks: 0.8, whim: 14, care: 0.1},
	Normal: {overlooks: 0.55, whim: 5, care: 0.7, guards: true},
	Hard:   {whim: 0.3, care: 1, guards: true, searches: true},
}

// notice returns the moves that the player thinks of, which is at least one.
func (s skill) notice(legal []fourstate.Move, rng *rand.Rand) []fourstate.Move {
	rng.Shuffle(len(legal), func(i, j int) { legal[i], legal[j] = legal[j], legal[i] })
	return legal[int(s.overlooks*float64(len(legal))):]
}
