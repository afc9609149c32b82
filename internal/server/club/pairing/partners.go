package pairing

import "slices"

const playersPerTable = 4

// pairPartners puts neighbours in the standings at one table, each with a new partner if possible. Bots fill up the
// last table, which goes to the worst placed of those who have played with bots least often.
func (e Event) pairPartners() (games []Game) {
	ranked := e.activePlayers()
	hasBots := func(g Game) bool { return slices.Contains(g.Players, Bot) }
	withBots := e.leastOftenFirst(ranked, hasBots)[:len(ranked)%playersPerTable]
	ranked = without(ranked, withBots...)
	// At each table, the best placed player would rather have the worst placed as a partner. That evens out the sides.
	for table := range slices.Chunk(ranked, playersPerTable) {
		table[1], table[3] = table[3], table[1]
	}
	teams := e.makeTeams(ranked)
	switch len(withBots) {
	case 1:
		teams = append(teams, pair{withBots[0], Bot}, pair{Bot, Bot})
	case 2:
		teams = append(teams, pair{withBots[0], Bot}, pair{withBots[1], Bot})
	case playersPerTable - 1:
		teams = append(teams, e.makeTeams(append(withBots, Bot))...)
	}
	for sides := range slices.Chunk(teams, 2) {
		// The side with the best placed player moves first in every other round.
		first, second := sides[e.Round()%2], sides[1-e.Round()%2]
		games = append(games, Game{Players: []int{first[0], second[0], first[1], second[1]}})
	}
	return games
}

// makeTeams divides a multiple of four players into teams. Nobody keeps their partner from the round before, and an
// earlier partnership is repeated only if it must be.
func (e Event) makeTeams(ids []int) []pair {
	counts := map[pair]int{}
	latestRound := map[pair]int{}
	for _, g := range e.Games {
		for side := range 2 {
			team := unordered(g.Players[side], g.Players[side+2])
			counts[team]++
			latestRound[team] = g.Round
		}
	}
	// The loop ends, because the round before rules out at most one person as a partner for each player.
	for limit := 0; ; limit++ {
		teams, found := match(ids, func(a, b int) bool {
			team := unordered(a, b)
			isUnchanged := latestRound[team] == e.Round() && !slices.Contains(team[:], Bot)
			return counts[team] == 0 || counts[team] <= limit && !isUnchanged
		})
		if found {
			return teams
		}
	}
}
