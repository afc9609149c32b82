// Package games fits Jade and the four-state war to a table, and turns what a
// seat is told back into each game's own types.
package games

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"jadewar/fourstate"
	"jadewar/internal/base/refusal"
	"jadewar/internal/base/text"
	"jadewar/jade"
	"jadewar/table"
)

// The names of the games in a [table.Setup].
const (
	JadeName = "jade"
	WarName  = "war"
)

// Abandoned is the Draw of a [table.View] of a recorded game that a player fled. Such a game is not over.
const Abandoned = "abandoned"

// ErrNoUndo refuses an undo when there is nothing to take back.
var ErrNoUndo = table.ErrNoUndo

var (
	errGame    = refusal.New("game", "%s is not a game: give jade or war")
	errOption  = refusal.New("option", "this game has an option %s, which this jadewar does not know: update jadewar")
	errRules   = refusal.New("rules", "%s is not a rule set: give classic or modern")
	errPlayers = refusal.New("players", "%s is not a number of players: give 2 or 4")
	errOutcome = refusal.New("outcome", "the outcome of %s is %s, not %s")
	errSkip    = refusal.New("skip", "seat %s is not on turn, so it cannot be skipped")
	errView    = refusal.New("view", "the position that was sent is not a possible one")
)

// Open returns the game that a setup describes. Options left out take their defaults.
// One that is not known is refused, since the game would be played by other rules than were meant.
func Open(setup table.Setup) (table.Game, error) {
	switch setup.Game {
	case JadeName:
		rules, err := jadeRules(setup)
		return Jade(rules), err
	case WarName:
		rules, err := WarRules(setup)
		return War(rules), err
	}
	return nil, errGame.With(text.Quote(setup.Game))
}

func checkOptions(setup table.Setup, known ...string) error {
	for _, name := range slices.Sorted(maps.Keys(setup.Options)) {
		if !slices.Contains(known, name) {
			return errOption.With(text.Quote(name))
		}
	}
	return nil
}

// jadeRules reads the options size and first.
func jadeRules(setup table.Setup) (rules jade.Rules, err error) {
	if err := checkOptions(setup, "size", "first"); err != nil {
		return rules, err
	}
	if rules.Size, err = jade.ParseSize(cmp.Or(setup.Options["size"], jade.DefaultSize().String())); err != nil {
		return rules, err
	}
	rules.First, err = jade.ParseRole(cmp.Or(setup.Options["first"], "cross"))
	return rules, err
}

// WarRules reads the options rules, house, players and first.
func WarRules(setup table.Setup) (rules fourstate.Rules, err error) {
	if err := checkOptions(setup, "rules", "house", "players", "first"); err != nil {
		return rules, err
	}
	option := func(name, otherwise string) string { return text.Fold(cmp.Or(setup.Options[name], otherwise)) }
	set, players, first := option("rules", "classic"), option("players", "4"), option("first", "0")
	if rules.Modern = set == "modern"; !rules.Modern && set != "classic" {
		return rules, errRules.With(text.Quote(set))
	}
	if rules.Two = players == "2"; !rules.Two && players != "4" {
		return rules, errPlayers.With(text.Quote(players))
	}
	if rules.House, err = fourstate.ParseHouse(option("house", "")); err != nil {
		return rules, err
	}
	seat, err := strconv.ParseInt(first, 10, 8)
	if err != nil {
		return rules, fourstate.ErrSeat.With(text.Quote(first))
	}
	rules.First = fourstate.Seat(seat)
	return rules, rules.Check()
}

// position returns the parts of a position that every game fills in alike.
func position(game string, moves int, match table.Match) table.Position {
	p := table.Position{Game: game, Moves: moves, Winners: []int{}, Legal: []string{}, Pieces: []table.Piece{}}
	turn, playing := match.Turn()
	if p.Over = !playing; playing {
		p.Turn = &turn
	}
	return p
}
