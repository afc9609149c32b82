// Package pairing decides who plays whom in each round of a tournament, and ranks the players. It keeps no state: every
// function is given the whole [Event] so far.
//
// Start reading at [Event.NextRound] and [Event.Standings].
package pairing

import (
	"cmp"
	"math/bits"
	"slices"

	"jadewar/internal/server/hall"
)

const (
	// MaxPlayers is the most players that an event can have.
	MaxPlayers = 64
	// MaxRounds is the most rounds that an event can have.
	MaxRounds = 20
	// maxRoundRobinPlayers is the most players with whom an event of two-player games starts as a round-robin.
	maxRoundRobinPlayers = 8
	defaultPartnerRounds = 3
)

// Bot stands in a [Game] for a bot, in the place of a player's ID.
const Bot = 0

// ChooseSystem returns the system for a number of players and a game with a number of seats.
func ChooseSystem(players, seats int) hall.System {
	switch {
	case seats > 2:
		return hall.Partners
	case players <= maxRoundRobinPlayers:
		return hall.RoundRobin
	}
	return hall.Swiss
}

// A Player is somebody who has entered an event.
type Player struct {
	ID        int
	Withdrawn bool
}

// A Game is one pairing of a round. A game with only one player is a bye.
type Game struct {
	Round int // The first round is 1.
	// Players holds IDs in seat order, in which the two sides alternate.
	Players []int
	// Scores is in the same order. It is nil if the game has no result.
	Scores []float64
}

// IsBye reports whether the game stands for a round in which its one player had no opponent.
func (g Game) IsBye() bool { return len(g.Players) == 1 }

// An Event is a tournament as it stands.
type Event struct {
	System hall.System
	// RequestedRounds is the number of rounds that the organiser asked for, or 0.
	RequestedRounds int
	Players         []Player // in the order in which they entered
	Games           []Game   // in the order of their rounds
}

// Round returns the number of the latest round, or 0 if none has been paired.
func (e Event) Round() int {
	if len(e.Games) == 0 {
		return 0
	}
	return e.Games[len(e.Games)-1].Round
}

// Rounds returns how many rounds are planned. That changes if somebody joins a round-robin late, and any event
// ends early if no further round can be paired.
func (e Event) Rounds() int {
	switch {
	case e.RequestedRounds > 0:
		return e.RequestedRounds
	case e.System == hall.RoundRobin:
		// Its pairings do not depend on the results, so the remaining rounds can be paired now, and counted.
		e.Games = slices.Clone(e.Games)
		for round := e.NextRound(); round != nil; round = e.NextRound() {
			e.Games = append(e.Games, round...)
		}
		return e.Round()
	case e.System == hall.Swiss:
		// This is one round more than a knockout would need.
		return bits.Len(uint(len(e.Players)-1)) + 1
	}
	return defaultPartnerRounds
}

// NextRound returns the games of the next round, or nil if the event is over. Only a bye and a walkover have scores.
func (e Event) NextRound() []Game {
	playsUntilAllHaveMet := e.System == hall.RoundRobin && e.RequestedRounds == 0
	if len(e.activePlayers()) < 2 || e.Round() >= MaxRounds || !playsUntilAllHaveMet && e.Round() >= e.Rounds() {
		return nil
	}
	var games []Game
	switch e.System {
	case hall.RoundRobin:
		games = e.pairRoundRobin()
	case hall.Swiss:
		games = e.pairSwiss()
	case hall.Partners:
		games = e.pairPartners()
	}
	for i := range games {
		games[i].Round = e.Round() + 1
	}
	return games
}

// activePlayers returns the IDs of the players who have not withdrawn, from the best placed to the worst.
func (e Event) activePlayers() (ids []int) {
	for _, standing := range e.Standings() {
		if !standing.Withdrawn {
			ids = append(ids, standing.ID)
		}
	}
	return ids
}

// countGames returns the number of a player's games that pass a test.
func (e Event) countGames(id int, passes func(Game) bool) (count int) {
	for _, g := range e.Games {
		if slices.Contains(g.Players, id) && passes(g) {
			count++
		}
	}
	return count
}

// leastOftenFirst sorts ranked players by how many of their games pass a test. Of equals, the worst placed comes first.
func (e Event) leastOftenFirst(ranked []int, passes func(Game) bool) []int {
	sorted := slices.Clone(ranked)
	slices.Reverse(sorted)
	slices.SortStableFunc(
		sorted,
		func(a, b int) int { return cmp.Compare(e.countGames(a, passes), e.countGames(b, passes)) },
	)
	return sorted
}

// without returns a copy of some IDs that leaves some of them out.
func without(ids []int, removed ...int) []int {
	return slices.DeleteFunc(slices.Clone(ids), func(id int) bool { return slices.Contains(removed, id) })
}
