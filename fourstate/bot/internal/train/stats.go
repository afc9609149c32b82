package main

import (
	"fmt"

	"jadewar/fourstate/bot/internal/model"
)

// selfPlayStats summarises recent training games for the progress line. Each field is an exponentially decaying sum.
type selfPlayStats struct {
	games, points [opponentKinds]float64 // by opponent
	moves, draws  float64                // in the games of the expert against itself
}

func (s *selfPlayStats) add(e *episode) {
	const decay = 0.998
	s.games[e.opponent] = decay*s.games[e.opponent] + 1
	s.points[e.opponent] = decay*s.points[e.opponent] + e.result.score()
	if e.opponent == currentExpert {
		s.moves = decay*s.moves + float64(len(e.turns))
		s.draws = decay*s.draws + e.result.wdl[model.Draw]
	}
}

// String gives the mean length and the share of draws, and then the expert's score against each other opponent.
func (s *selfPlayStats) String() string {
	score := func(kind opponentKind) float64 { return 100 * s.points[kind] / max(s.games[kind], 1) }
	games := s.games[currentExpert]
	return fmt.Sprintf("moves %.0f draws %.0f%% past %.0f%% human %.0f%% raider %.0f%% alphabeta %.0f%%",
		s.moves/games, 100*s.draws/games, score(pastExpert), score(humanPolicy), score(raider), score(alphaBetaSearch))
}
