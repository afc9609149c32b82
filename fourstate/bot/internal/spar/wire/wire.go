// Package wire is what a match says to the bot of an earlier commit.
package wire

import (
	"jadewar/fourstate"
	"jadewar/fourstate/bot"
)

// A Question asks the hard level for a layout, or for a move in a situation.
type Question struct {
	Deploy  bool
	Seed    uint64
	Limits  bot.Limits
	Seen    fourstate.Sighting
	Reports []fourstate.Report
	Layouts [4]fourstate.Layout
}

// An Answer has whichever was asked for.
type Answer struct {
	Layout fourstate.Layout
	Move   fourstate.Move
}
