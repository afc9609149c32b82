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

// playout plays on in d with the expert policy, and returns the first few moves and the value for a seat's side. The
// value is the mean of the value net's results at the end of each round, which has less variance than the last alone.
// The move that the caller has just made counts as the first of the first round.
func playout(
	e *model.Evaluator, d *model.Determinization, seat fourstate.Seat, rounds int, seed uint64,
) (value int64, replies line) {
	var sum int64
	for ply := 1; ; ply++ {
		if ply%movesPerRound == 0 {
			sum += int64(e.Evaluate(d, seat).ExpectedScore())
		}
		if ply == rounds*movesPerRound {
			return sum / int64(rounds), replies
		}
		if d.War.Over() {
			continue // The final result counts once for each remaining round.
		}
		moves := e.PrepareMoves(&d.Board, d.Belief(d.War.Turn()))
		logits := e.Policy(e.Nets.ExpertPolicy)
		move := moves[model.SampleMove(moves, logits, playoutTemperature, model.Hash(seed+uint64(ply)))]
		if ply <= len(replies) {
			replies[ply-1] = move
		}
		d.Play(move)
	}
}
