package lessons

import (
	"math/rand/v2"
	"strings"

	"jadewar/internal/base/i18n"
	"jadewar/jade"
	"jadewar/jade/bot"
)

// Jade is the course in Jade.
var Jade = []Lesson{
	{
		Title:  i18n.N("Chains"),
		Task:   i18n.N("Touching stones of one colour form a chain. Join the top of the board to the bottom: left-click the gap in the x stones, or go there with the arrows and press x."),
		Moral:  i18n.N("Nobody owns a colour. On every turn you may place either: x with the left button or the x key, o with the right button or the o key."),
		Stones: "..x../o.x../.o.../..xo./.x...", Goal: Span, Moves: 1, Solution: []string{"C3x"},
	},
	{
		Title:  i18n.N("How Cross wins"),
		Task:   i18n.N("You are Cross. You win when one chain, of either colour, touches all four sides. Win in one move. (Right-click, or press o, to place an o.)"),
		Moral:  i18n.N("A corner cell touches two sides, so a chain between opposite corners wins for Cross too."),
		Stones: ".xo../..ox./oo.oo/.xo../..ox.", Goal: Win, Moves: 1, Solution: []string{"C3o"},
	},
	{
		Title:  i18n.N("How Parallel wins"),
		Task:   i18n.N("Now you are Parallel. You win when an x chain and an o chain both join top to bottom, or both join left to right. Win in one move."),
		Moral:  i18n.N("Once both colours run the same way, nothing can cross them. One of the two players always wins: there are no draws."),
		Stones: ".x.o./.x.o./.x.../.x.o./.x.o.", Role: jade.Parallel, Goal: Win, Moves: 1, Solution: []string{"D3o"},
	},
	{
		Title:  i18n.N("Your own stone can beat you"),
		Task:   i18n.N("The same board, but you are Cross. The position decides who wins, not who placed the last stone: an o on D3 loses for you, even if you put it there. Stop Parallel."),
		Moral:  i18n.N("To cut a chain, put the other colour in its gap. And before each move, ask whose win it would complete."),
		Stones: ".x.o./.x.o./.x.../.x.o./.x.o.", Goal: Survive, Moves: 1, Solution: []string{"D3x"},
	},
	{
		Title:  i18n.N("Two ways at once"),
		Task:   i18n.N("You are Cross. A single gap can be blocked, but not two at once. Join the two corners in two moves: first find a cell that leaves you two ways to finish."),
		Moral:  i18n.N("That is all of Jade. Try the puzzles, or an easy bot."),
		Stones: "o...x/...../.o.../..x.o/xx...", Goal: Win, Moves: 2, Solution: []string{"D3x", "E2x"},
	},
}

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
