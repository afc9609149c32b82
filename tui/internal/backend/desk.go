package backend

import (
	"context"

	"jadewar/internal/profile/settings"
)

// A Desk holds the functions through which the screens reach tables, the disk and the network.
// Any of them may be nil, and the screens then do not offer what it does. A guest who came by ssh has only a few.
type Desk struct {
	// Start opens a table.
	Start func(Plan) (*Sitting, error)
	// LastPlan returns how a game was last set up, or the zero Plan.
	LastPlan func(game string) Plan
	// Join takes a seat at someone else's table.
	Join func(context.Context, Invitation) (*Sitting, error)
	// Find searches the LAN for tables. If it is nil but Join is not, there is only one table to join.
	Find func(context.Context) []Found
	// LastClub returns the address of the club that the player was last at, or "".
	LastClub func() string
	// Saved lists the player's saved games, the latest first.
	Saved func() ([]Saved, error)
	// Folder lists the games in a directory. If it is nil, the player may not see this machine's files at all.
	Folder func(path string) ([]Saved, error)
	// SaveSettings stores the player's settings.
	SaveSettings func(settings.Settings) error
}
