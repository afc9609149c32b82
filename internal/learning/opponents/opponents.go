// Package opponents suggests which level of bot a player should meet next, from the results of their saved games. Start
// reading at [Suggest].
package opponents

import (
	"slices"

	"jadewar/table"
)

// FirstLevel is the level that a newcomer meets.
const FirstLevel = 1

// streakLength is the number of wins in a row that moves a player up a level, and of losses that moves them down.
const streakLength = 2

// An Outcome is how a game ended for the player.
type Outcome int

// The outcomes.
const (
	Won Outcome = iota
	Drawn
	Lost
)

// A Result is a finished game against bots of one level.
type Result struct {
	Level   int
	Outcome Outcome
}

// ResultOf returns the result of the player in a seat. It reports false unless the game is over, and the other side had
// only bots, all of one level.
func ResultOf(state *table.State, seat int) (Result, bool) {
	own := slices.IndexFunc(state.Players, func(p table.Player) bool { return p.Seat == seat })
	if own < 0 || !state.Over() {
		return Result{}, false
	}
	var levels []int
	for i, p := range state.Players {
		// The players are in seat order, in which the two sides alternate.
		if i%2 != own%2 {
			levels = append(levels, p.Display.Level())
		}
	}
	if slices.Min(levels) == 0 || slices.Min(levels) != slices.Max(levels) {
		return Result{}, false
	}
	result := Result{Level: levels[0], Outcome: Lost}
	switch {
	case slices.Contains(state.View.Winners, seat):
		result.Outcome = Won
	case len(state.View.Winners) == 0:
		result.Outcome = Drawn
	}
	return result, true
}

// A Suggestion is the level that a player should meet next.
type Suggestion struct {
	Level int
	// Change is 1 if the player has just moved up to that level, -1 if they have just moved down, and otherwise 0.
	Change int
}

// Suggest returns the next opponent for a player with the given results, of which the latest is first. The player
// stays at the level that they last played, until they have won or lost two games in a row there. Without results it
// returns the zero Suggestion.
func Suggest(results []Result) Suggestion {
	if len(results) == 0 {
		return Suggestion{}
	}
	last := results[0]
	differs := func(r Result) bool { return r != last }
	isStreak := len(results) >= streakLength && !slices.ContainsFunc(results[:streakLength], differs)
	switch {
	case isStreak && last.Outcome == Won && last.Level < table.MaxLevel:
		return Suggestion{Level: last.Level + 1, Change: 1}
	case isStreak && last.Outcome == Lost && last.Level > FirstLevel:
		return Suggestion{Level: last.Level - 1, Change: -1}
	}
	return Suggestion{Level: last.Level}
}
