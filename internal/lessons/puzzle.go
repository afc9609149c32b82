package lessons

import (
	"math/rand/v2"
	"strings"

	"jadewar/jade"
	"jadewar/jade/bot"
)

// Hardest is the greatest number of moves that a puzzle takes.
const Hardest = 3

// Puzzle returns a position of Jade that the solver has proved to be won in
// exactly so many moves, by at most two first moves. Its Solution is one of them.
func Puzzle(moves int, rng *rand.Rand) *Lesson {
	const fewestStones = 6
	for {
		size := jade.Size{Rows: 5, Cols: 5 + rng.IntN(2)}
		game, _ := jade.New(jade.Rules{Size: size, First: jade.Parallel})
		// Left to chance, nearly every puzzle would be Cross's.
		role := jade.Role(rng.IntN(2))
		for legal := game.Legal(); len(legal) > 0; legal = game.Legal() {
			if game.Played() >= fewestStones && game.Turn() == role {
				if moves > 1 && len(bot.WinningMoves(game, moves-1)) > 0 {
					break
				}
				if wins := bot.WinningMoves(game, moves); len(wins) == 1 || len(wins) == 2 {
					return &Lesson{Stones: picture(game), Role: role, Goal: Win, Moves: moves, Solution: []string{wins[0].String()}}
				}
			}
			_ = game.Play(legal[rng.IntN(len(legal))])
		}
	}
}

func picture(game *jade.Game) string {
	var b strings.Builder
	for c := range game.Rules().Size.Cells() {
		if c.Col == 0 && c.Row > 0 {
			b.WriteByte('/')
		}
		b.WriteString(game.At(c).String())
	}
	return b.String()
}
