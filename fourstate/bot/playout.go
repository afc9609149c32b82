package bot

import (
	"jadewar/fourstate"
	"jadewar/fourstate/bot/internal/model"
)

const (
	movesPerRound      = 4
	playoutTemperature = 0.5
)

// playoutRounds returns the length of a playout, given the number of determinizations that have been searched. A longer
// playout sees further but has more variance, so it is worthwhile only when there are many to average.
func playoutRounds(samples int) int {
	const threeRoundsFrom, fourRoundsFrom = 32, 128
	switch {
	case samples < threeRoundsFrom:
		return 2
	case samples < fourRoundsFrom:
		return 3
	}
	return 4
}

// A playoutResult is the outcome of a playout for one side. Its numbers are the means of the value net's results at the
// end of each round, which have less variance than the last result alone.
type playoutResult struct {
	utility int64 // compares moves
	score   int64 // the expected score, from which the side's chance is computed
	replies line
}

// playout plays on in d with the expert policy, and returns the result for a seat's side. The move that the caller has
// just made counts as the first of the first round.
func playout(e *model.Evaluator, d *model.Determinization, seat fourstate.Seat, rounds int, seed uint64) playoutResult {
	var result playoutResult
	for ply := 1; ; ply++ {
		if ply%movesPerRound == 0 {
			evaluation := e.Evaluate(d, seat)
			result.utility += int64(evaluation.Utility()) / int64(rounds)
			result.score += int64(evaluation.ExpectedScore()) / int64(rounds)
		}
		if ply == rounds*movesPerRound {
			return result
		}
		if d.War.Over() {
			continue // The final result counts once for each remaining round.
		}
		moves := e.PrepareMoves(&d.Board, d.Belief(d.War.Turn()))
		logits := e.Policy(e.Nets.ExpertPolicy)
		move := moves[model.SampleMove(moves, logits, playoutTemperature, model.Hash(seed+uint64(ply)))]
		if ply <= len(result.replies) {
			result.replies[ply-1] = move
		}
		d.Play(move)
	}
}
