package pairing

import (
	"cmp"
	"slices"
)

// A Standing is one player's line in the standings.
type Standing struct {
	Player
	// Place is 1 for the best. Players who have the same points and the same tie-break share a place.
	Place  int
	Points float64
	// TieBreak is the Sonneborn-Berger score: the sum, over the player's games, of their score times the points that
	// their opponent has now. Two opponents count with the mean of their points, and a bot has none.
	TieBreak float64
	// Games is the number of their games that have a result. A bye is not a game.
	Games int
}

// Standings ranks all the players, including those who have withdrawn. Equals stay in the order in which they entered.
func (e Event) Standings() []Standing {
	points := map[int]float64{}
	for _, g := range e.Games {
		for seat, score := range g.Scores {
			points[g.Players[seat]] += score
		}
	}
	delete(points, Bot)
	standings := make([]Standing, len(e.Players))
	for i, player := range e.Players {
		s := Standing{Player: player, Points: points[player.ID]}
		for _, g := range e.Games {
			if seat := slices.Index(g.Players, player.ID); seat >= 0 && g.Scores != nil && !g.IsBye() {
				s.Games++
				s.TieBreak += g.Scores[seat] * meanOfOpponents(g, seat, points)
			}
		}
		standings[i] = s
	}
	compare := func(a, b Standing) int {
		return cmp.Or(cmp.Compare(b.Points, a.Points), cmp.Compare(b.TieBreak, a.TieBreak))
	}
	slices.SortStableFunc(standings, compare)
	for i := range standings {
		standings[i].Place = i + 1
		if i > 0 && compare(standings[i-1], standings[i]) == 0 {
			standings[i].Place = standings[i-1].Place
		}
	}
	return standings
}

func meanOfOpponents(g Game, seat int, points map[int]float64) float64 {
	sum := 0.0
	for other := 1 - seat%2; other < len(g.Players); other += 2 {
		sum += points[g.Players[other]]
	}
	return sum / float64(len(g.Players)/2)
}
