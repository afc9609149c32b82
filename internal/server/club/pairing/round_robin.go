package pairing

import "slices"

// A roundRobin builds one round of a round-robin. It refers to players by their indexes in the event's Players.
type roundRobin struct {
	Event
	met map[pair]int
	// cycle is how many times everyone must have met by the end of the present cycle.
	cycle int
}

// pairRoundRobin uses the circle method, which gives the fewest rounds. Somebody who joins late changes the circle, so
// it takes the round of the circle that has the most games still to play, and then pairs any others who are free.
func (e Event) pairRoundRobin() []Game {
	r := roundRobin{Event: e, met: e.meetings(), cycle: 1}
	pairs := r.bestRound()
	for len(pairs) == 0 && e.RequestedRounds > 0 {
		r.cycle++
		pairs = r.bestRound()
	}
	if len(pairs) == 0 {
		return nil
	}
	return r.games(pairs)
}

func (r roundRobin) timesMet(p pair) int {
	return r.met[unordered(r.Players[p[0]].ID, r.Players[p[1]].ID)]
}

// isDue reports whether two players have still to meet in this cycle. One of them may have withdrawn.
func (r roundRobin) isDue(p pair) bool {
	return max(p[0], p[1]) < len(r.Players) && r.timesMet(p) < r.cycle &&
		(!r.Players[p[0]].Withdrawn || !r.Players[p[1]].Withdrawn)
}

func (r roundRobin) bestRound() (best []pair) {
	// With an odd number of players, the last place in the circle is empty.
	last := len(r.Players) - 1 + len(r.Players)%2
	for round := range last {
		pairs := []pair{{round, last}}
		for step := 1; step <= last/2; step++ {
			pairs = append(pairs, unordered((round+step)%last, (round-step+last)%last))
		}
		if pairs = slices.DeleteFunc(pairs, func(p pair) bool { return !r.isDue(p) }); len(pairs) > len(best) {
			best = pairs
		}
	}
	for i := range r.Players {
		for j := range i {
			if r.isDue(pair{j, i}) && !isPaired(best, i) && !isPaired(best, j) {
				best = append(best, pair{j, i})
			}
		}
	}
	return best
}

func isPaired(pairs []pair, player int) bool {
	return slices.ContainsFunc(pairs, func(p pair) bool { return slices.Contains(p[:], player) })
}

// games returns the games of some pairs, and a bye without a point for everyone else.
func (r roundRobin) games(pairs []pair) (games []Game) {
	for _, p := range pairs {
		// This gives each player each role in half of a cycle's games, and the other role in the next cycle.
		if (p[0]+p[1]+r.timesMet(p))%2 == 0 {
			p[0], p[1] = p[1], p[0]
		}
		first, second := r.Players[p[0]], r.Players[p[1]]
		game := Game{Players: []int{first.ID, second.ID}}
		if first.Withdrawn {
			game.Scores = []float64{0, 1}
		} else if second.Withdrawn {
			game.Scores = []float64{1, 0}
		}
		games = append(games, game)
	}
	for i, player := range r.Players {
		if !player.Withdrawn && !isPaired(pairs, i) {
			games = append(games, Game{Players: []int{player.ID}, Scores: []float64{0}})
		}
	}
	return games
}
