package bot_test

import (
	"math/rand/v2"

	"jadewar/fourstate"
	"jadewar/fourstate/bot"
	"jadewar/internal/arena/wargame"
)

// randomMover makes any legal move.
func randomMover(rng *rand.Rand) wargame.Mover {
	return func(s bot.Situation) (fourstate.Move, error) {
		return wargame.BestMove(s.View, rng, func(fourstate.Move) int { return 0 }), nil
	}
}

// greedyMover attacks whenever it can, and otherwise moves towards the nearest enemy.
func greedyMover(rng *rand.Rand) wargame.Mover {
	return func(s bot.Situation) (fourstate.Move, error) {
		v := s.View
		distances := wargame.Distances(
			func(p fourstate.Point) bool { return wargame.HasEnemy(v, p) && p.Terrain() != fourstate.SafeDepot },
			func(p fourstate.Point) bool { return v.At(p).Kind == fourstate.None })
		return wargame.BestMove(v, rng, func(m fourstate.Move) int { return -distances[m.To] }), nil
	}
}
