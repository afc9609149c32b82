package pairing

import "slices"

// maxRoleImbalance is how many more games a player should have at most in one role than in the other.
const maxRoleImbalance = 2

// pairSwiss pairs neighbours in the standings who have not met. With an odd number of players, a bye and its point go
// to the worst placed of those who have had the fewest byes.
func (e Event) pairSwiss() []Game {
	ranked := e.activePlayers()
	if len(ranked)%2 == 0 {
		return e.pairNeighbours(ranked)
	}
	for _, resting := range e.leastOftenFirst(ranked, Game.IsBye) {
		if games := e.pairNeighbours(without(ranked, resting)); games != nil {
			return append(games, Game{Players: []int{resting}, Scores: []float64{1}})
		}
	}
	return nil
}

// pairNeighbours returns nil if the players cannot all be given a new opponent.
func (e Event) pairNeighbours(ranked []int) (games []Game) {
	met := e.meetings()
	// A player's balance is their games in the first seat, less their games in the second.
	balance := map[int]int{}
	lastSeat := map[int]int{}
	for _, g := range e.Games {
		if !g.IsBye() {
			balance[g.Players[0]]++
			balance[g.Players[1]]--
			lastSeat[g.Players[0]], lastSeat[g.Players[1]] = 0, 1
		}
	}
	areStrangers := func(a, b int) bool { return met[unordered(a, b)] == 0 }
	pairs, found := match(ranked, func(a, b int) bool {
		needSameRole := min(balance[a], balance[b]) >= maxRoleImbalance ||
			max(balance[a], balance[b]) <= -maxRoleImbalance
		return areStrangers(a, b) && !needSameRole
	})
	if !found {
		pairs, _ = match(ranked, areStrangers)
	}
	for _, p := range pairs {
		a, b := p[0], p[1]
		players := []int{a, b}
		if balance[a] > balance[b] || balance[a] == balance[b] && lastSeat[a] == 0 {
			slices.Reverse(players)
		}
		games = append(games, Game{Players: players})
	}
	return games
}
