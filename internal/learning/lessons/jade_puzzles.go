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

// explainJade describes what each of the learner's moves achieved. It goes backwards from the last move.
func explainJade(l i18n.Language, a *Attempt) string {
	game := a.jadeGame(a.match)
	role := jade.Role(a.Seat)
	var sentences []string
	for ; game.Played() > a.SetupSteps; game.Undo() {
		if game.Turn() == role {
			continue // The last move was the opponent's.
		}
		move := game.Moves()[game.Played()-1]
		wins := threats(game, role)
		_, over := game.Winner()
		switch {
		case over && role == jade.Cross:
			sentences = append(sentences, l.T("%s joined one chain to all four sides.", move))
		case over:
			sentences = append(sentences, l.T("%s made both colours join the same two sides.", move))
		case len(wins) > 1:
			sentences = append(sentences, l.T("%s threatened both %s and %s.", move, wins[0], wins[len(wins)-1]))
		case len(wins) == 1:
			sentences = append(sentences, l.T("%s threatened %s, and so forced the answer.", move, wins[0]))
		case len(sentences) <= 1: // This is one of the learner's last two moves.
			sentences = append(sentences, l.T("%s made no threat, but left no safe move.", move))
		default:
			sentences = append(sentences,
				l.T("%s made no threat yet, but prepared more than one stone could stop.", move))
		}
	}
	slices.Reverse(sentences)
	return i18n.JoinSentences(sentences...)
}
