package lessons

import (
	"context"
	"math/rand/v2"
	"slices"

	"jadewar/internal/base/i18n"
	"jadewar/internal/game/record"
	"jadewar/internal/learning/explain"
	"jadewar/jade"
	"jadewar/jade/bot"
	"jadewar/table"
	"jadewar/table/games"
)

// jadeLevels holds, for each level, the number of moves to the win and the size of the board.
var jadeLevels = [...]struct {
	moves int
	size  jade.Size
}{
	{moves: 1, size: jade.Size{Rows: 6, Cols: 7}},
	{moves: 2, size: jade.Size{Rows: 5, Cols: 6}},
	{moves: 2, size: jade.Size{Rows: 7, Cols: 9}},
	{moves: 3, size: jade.Size{Rows: 5, Cols: 6}},
	{moves: 3, size: jade.Size{Rows: 7, Cols: 9}},
	{moves: 3, size: jade.Size{Rows: 9, Cols: 11}},
}

// JadePuzzles generates endings of games between bots. In each, the learner has a proven win in exactly the level's
// number of moves, and at most maxAnswers first moves achieve it.
var JadePuzzles = PuzzleGenerator{Levels: len(jadeLevels), New: newJadePuzzle}

func newJadePuzzle(level int, rng *rand.Rand) *Lesson {
	spec := jadeLevels[level]
	// The role is chosen first, because otherwise nearly every puzzle would be for Cross.
	role := randomRole(rng)
	for {
		game := playJadeBetweenBots(jade.Rules{Size: spec.size, First: randomRole(rng)}, rng)
		if puzzle := findJadePuzzle(game, role, spec.moves); puzzle != nil {
			return puzzle
		}
	}
}

func randomRole(rng *rand.Rand) jade.Role {
	const roleCount = 2
	return jade.Role(rng.IntN(roleCount))
}

// findJadePuzzle takes back the last moves of a finished game, until role can force a win in exactly the given
// number of moves. It returns nil if no position near the end is suitable.
func findJadePuzzle(game *jade.Game, role jade.Role, moves int) *Lesson {
	// Each of the learner's moves has an answer, and the game may have ended on either player's move.
	maxUndos := 2*moves + 1
	for range min(maxUndos, game.Played()) {
		game.Undo()
		if game.Turn() != role || len(bot.WinningMoves(game, moves-1)) > 0 {
			continue
		}
		if wins := bot.WinningMoves(game, moves); len(wins) > 0 && len(wins) <= maxAnswers {
			return &Lesson{
				Task:     i18n.N("Force a win, against any defence."),
				Position: jadePosition(game),
				Goal:     Win,
				Moves:    moves,
				Answers:  []string{wins[0].String()},
				explain:  explainJade,
			}
		}
	}
	return nil
}

// playJadeBetweenBots returns a whole game between two bots, after a random first move.
func playJadeBetweenBots(rules jade.Rules, rng *rand.Rand) *jade.Game {
	const simulations = 8 // A weak search is enough, and keeps the learner from waiting.
	game, _ := jade.New(rules)
	player := bot.New(bot.Normal, rng.Uint64())
	legal := game.Legal()
	_ = game.Play(legal[rng.IntN(len(legal))])
	for {
		move, err := player.Move(context.Background(), game, bot.Limits{Sims: simulations})
		if err != nil {
			return game // The game is over.
		}
		_ = game.Play(move)
	}
}

func jadePosition(game *jade.Game) string {
	r := record.New(games.Jade(game.Rules()))
	for _, move := range game.Moves() {
		r.Steps = append(r.Steps, table.Step{Verb: table.Move, Move: move.String()})
	}
	return r.PositionText()
}

// explainJade says what each of the learner's moves does. It goes backwards from the last move.
func explainJade(l i18n.Language, a *Attempt) string {
	game := a.jadeGame(a.match)
	voice := explain.NewVoice(l, a.Players, a.Seat)
	var sentences []string
	for game.Played() > a.SetupSteps {
		move := game.Moves()[game.Played()-1].String()
		game.Undo()
		if game.Turn() != jade.Role(a.Seat) {
			continue
		}
		reason := explain.Reason(voice, explain.NewJadePosition(game), move, "")
		if reason == "" {
			reason = l.T("makes no threat yet, but prepares more than one stone can stop")
		}
		sentences = append(sentences, l.T("%s %s.|a move and what it does", move, reason))
	}
	slices.Reverse(sentences)
	return i18n.JoinSentences(sentences...)
}
