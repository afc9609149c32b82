package wargame

import (
	"math"
	"math/rand/v2"
	"sync"

	"jadewar/fourstate"
)

// This file has the helpers that simple players without a neural net share.

// Unreachable is the distance of a point from which no goal can be reached.
const Unreachable = 50

var linksByPoint = sync.OnceValue(func() (links [fourstate.Points][]fourstate.Link) {
	for p := range links {
		links[p] = fourstate.Point(p).Links()
	}
	return links
})

// Distances returns the number of links from each point to the nearest goal, by a breadth-first search that passes only
// through open points.
func Distances(isGoal, isOpen func(fourstate.Point) bool) (distances [fourstate.Points]int) {
	var queue []fourstate.Point
	for p := range fourstate.Point(fourstate.Points) {
		distances[p] = Unreachable
		if isGoal(p) {
			distances[p] = 0
			queue = append(queue, p)
		}
	}
	links := linksByPoint()
	for ; len(queue) > 0; queue = queue[1:] {
		for _, link := range links[queue[0]] {
			if distances[link.To] != Unreachable {
				continue
			}
			distances[link.To] = distances[queue[0]] + 1
			if isOpen(link.To) {
				queue = append(queue, link.To)
			}
		}
	}
	return distances
}

// HasEnemy reports whether an enemy of the viewer stands on p.
func HasEnemy(v *fourstate.View, p fourstate.Point) bool {
	return v.At(p).Kind != fourstate.None && !v.Rules().Allied(v.Viewer(), v.At(p).Seat)
}

// BestMove returns the viewer's legal move with the highest score, and breaks ties at random.
func BestMove(v *fourstate.View, rng *rand.Rand, score func(fourstate.Move) int) (best fourstate.Move) {
	bestScore := math.Inf(-1)
	for _, m := range v.Legal() {
		// The random fraction is less than 1, so it only decides between equal scores.
		if s := float64(score(m)) + rng.Float64(); s > bestScore {
			best, bestScore = m, s
		}
	}
	return best
}
