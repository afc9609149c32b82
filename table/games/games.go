// Package games fits Jade and the four-state war to a table, and turns what a
// seat is told back into each game's own types.
package games

import (
	"jadewar/fourstate"
	"jadewar/internal/base/refusal"
	"jadewar/internal/catalog"
	"jadewar/jade"
	"jadewar/table"
)

// The names of the games in a [table.Setup].
const (
	JadeName = catalog.JadeName
	WarName  = catalog.WarName
)

// Abandoned is the Draw of a [table.View] of a recorded game that a player fled. Such a game is not over.
const Abandoned = "abandoned"

// ErrNoUndo refuses an undo when there is nothing to take back.
var ErrNoUndo = table.ErrNoUndo

var errView = refusal.New("view", "the position that was sent is not a possible one")

// Open returns the game that a setup describes. Options left out take their defaults.
// One that is not known is refused, since the game would be played by other rules than were meant.
func Open(setup table.Setup) (table.Game, error) { return catalog.Open(setup) }

// Jade returns Jade as a table plays it.
func Jade(rules jade.Rules) table.Game { return catalog.Jade(rules) }

// War returns the four-state war as a table plays it.
func War(rules fourstate.Rules) table.Game { return catalog.War(rules) }

// WarFrom returns a match that goes on from any position, as a lesson needs. It has no layouts and no record.
func WarFrom(war fourstate.War) table.Match { return catalog.WarFrom(war) }

// WarRules reads the options rules, house, players and first.
func WarRules(setup table.Setup) (rules fourstate.Rules, err error) { return catalog.WarRules(setup) }

// JadeOf returns the game that a state shows, in which the pieces are listed in
// the order played. Before the game begins, it is the empty board.
func JadeOf(s *table.State) (*jade.Game, error) {
	rules, err := catalog.JadeRules(s.Setup)
	if err != nil {
		return nil, err
	}
	game, err := jade.New(rules)
	if err != nil || s.View == nil {
		return game, err
	}
	for _, piece := range s.View.Pieces {
		if move, err := jade.ParseMove(piece.At + piece.Kind); err != nil || game.Play(move) != nil {
			return nil, errView
		}
	}
	return game, nil
}
