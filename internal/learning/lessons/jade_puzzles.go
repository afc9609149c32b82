package lessons

import (
	"context"
	"math/rand/v2"
	"slices"

	"jadewar/internal/base/i18n"
	"jadewar/internal/game/record"
	"jadewar/jade"
	"jadewar/jade/bot"
	"jadewar/table"
	"jadewar/table/games"
)

var jadeLevels = [...]struct{ moves, rows, cols int }{{1, 6, 7}, {2, 5, 6}, {2, 7, 9}, {3, 5, 6}, {3, 7, 9}, {3, 9, 11}}

// JadePuzzles are endings of games between bots that are proved to be won in exactly so many moves, by at most two first moves.
var JadePuzzles = Puzzles{len(jadeLevels), jadePuzzle}

func jadePuzzle(level int, rng *rand.Rand) *Lesson {
	spec := jadeLevels[level]
	// Left to chance, nearly every puzzle would be Cross's.
	for role := jade.Role(rng.IntN(2)); ; {
		game := playJade(jade.Rules{Size: jade.Size{Rows: spec.rows, Cols: spec.cols}, First: jade.Role(rng.IntN(2))}, rng)
		for back := 0; back < 2*spec.moves+1 && game.Undo(); back++ {
			if game.Turn() != role || len(bot.WinningMoves(game, spec.moves-1)) > 0 {
				continue
			}
			if wins := bot.WinningMoves(game, spec.moves); len(wins) == 1 || len(wins) == 2 {
				return &Lesson{
					Task: i18n.N("Force a win, against any defence."), Position: jadePosition(game),
					Goal: Win, Moves: spec.moves, Answers: []string{wins[0].String()}, why: whyJade,
				}
			}
		}
	}
}

// playJade returns a whole game between two bots, after a random first move.
func playJade(rules jade.Rules, rng *rand.Rand) *jade.Game {
	game, _ := jade.New(rules)
	player, legal := bot.New(bot.Normal, rng.Uint64()), game.Legal()
	for move, err := legal[rng.IntN(len(legal))], error(nil); err == nil; move, err = player.Move(context.Background(), game, bot.Limits{Sims: 8}) {
		_ = game.Play(move)
	}
	return game
}

func jadePosition(game *jade.Game) string {
	r := record.New(games.Jade(game.Rules()))
	for _, move := range game.Moves() {
		r.Steps = append(r.Steps, table.Step{Verb: table.Move, Move: move.String()})
	}
	return r.Position()
}

// threats returns the moves that would win for a role, whoever made them.
func threats(game *jade.Game, role jade.Role) (moves []string) {
	for _, move := range game.Legal() {
		_ = game.Play(move)
		if winner, over := game.Winner(); over && winner == role {
			moves = append(moves, move.String())
		}
		game.Undo()
	}
	return moves
}

// whyJade says what each of the learner's moves did.
func whyJade(l i18n.Language, a *Attempt) string {
	game, role := a.jadeOf(a.match), jade.Role(a.Seat)
	var said []string
	for ; game.Played() > a.Given; game.Undo() {
		if game.Turn() == role {
			continue
		}
		move, made := game.Moves()[game.Played()-1], threats(game, role)
		switch _, over := game.Winner(); {
		case over && role == jade.Cross:
			said = append(said, l.T("%s joined one chain to all four sides.", move))
		case over:
			said = append(said, l.T("%s made both colours join the same two sides.", move))
		case len(made) > 1:
			said = append(said, l.T("%s threatened both %s and %s.", move, made[0], made[len(made)-1]))
		case len(made) == 1:
			said = append(said, l.T("%s threatened %s, and so forced the answer.", move, made[0]))
		case len(said) <= 1:
			said = append(said, l.T("%s made no threat, but left no safe move.", move))
		default:
			said = append(said, l.T("%s made no threat yet, but prepared more than one stone could stop.", move))
		}
	}
	slices.Reverse(said)
	return i18n.Sentences(said...)
}
