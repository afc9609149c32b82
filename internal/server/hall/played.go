package hall

import (
	"slices"

	"jadewar/table"
)

// BothSidesPlayed reports whether each side made a move before anyone surrendered. Until then, leaving a game at a club
// cancels it. A swap is a reply to the first move, so it counts as a move, and so does a pass.
func BothSidesPlayed(game table.Game, swapped bool, steps []table.Step) bool {
	seats := game.Traits().Seats
	var sideMoved [2]bool // A side is one player, or a pair of allies.
	for _, step := range steps {
		if step.Verb == table.Surrender || sideMoved[0] && sideMoved[1] {
			break
		}
		// The seats alternate between the two sides.
		if i := slices.Index(seats, step.Seat); i >= 0 && IsPlay(game, step) {
			sideMoved[i%2] = true
		}
	}
	return swapped || sideMoved[0] && sideMoved[1]
}

// IsPlay reports whether a step is a move or a pass. It is meant for a player's first turn. A pass and a timeout are
// both recorded as a skip, but at a club a timeout on the first turn is a defeat, so a skip there is always a pass.
func IsPlay(game table.Game, step table.Step) bool {
	return step.Verb == table.Move || step.Verb == table.Skip && game.Traits().Passes
}
