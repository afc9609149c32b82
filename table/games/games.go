// Package games adapts Jade and the four-state war to package table.
//
// [Open], [Jade] and [War] return a game that a table can play. [JadeOf] and [WarOf] convert the state that a
// table sends to a seat back into each game's own types.
package games

import (
	"jadewar/fourstate"
	"jadewar/internal/game/catalog"
	"jadewar/jade"
	"jadewar/table"
)

// The names of the games in a [table.Setup].
const (
	JadeName = catalog.JadeName
	WarName  = catalog.WarName
)

// Abandoned is the value of Draw in the [table.View] of a recorded game that a player left without finishing.
// Such a game has no result, and does not count as over.
const Abandoned = "abandoned"

// ErrNoUndo refuses an undo when there is nothing to take back.
var ErrNoUndo = table.ErrNoUndo

// Open returns the game that a setup describes. Options left out take their defaults.
// An unknown option is refused, since the game would be played by other rules than were meant.
func Open(setup table.Setup) (table.Game, error) { return catalog.Open(setup) }

// Jade returns a game of Jade for a table.
func Jade(rules jade.Rules) table.Game { return catalog.Jade(rules) }

// War returns a four-state war for a table.
func War(rules fourstate.Rules) table.Game { return catalog.War(rules) }

// WarFrom returns a match that starts from any position. It has no layouts and no record.
func WarFrom(war fourstate.War) table.Match { return catalog.WarFrom(war) }

// WarRules parses a setup's options "rules", "house", "players" and "first".
func WarRules(setup table.Setup) (rules fourstate.Rules, err error) { return catalog.WarRules(setup) }
