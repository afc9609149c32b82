// Package backend declares how the screens reach tables, the disk and the network. Package tui exports a
// copy of each of these types, and those copies are released.
package backend

import (
	"context"
	"slices"
	"time"

	"jadewar/table"
)

// Saved is a game on the disk.
type Saved struct {
	Date   time.Time
	State  *table.State             // the game as an onlooker sees it
	Err    error                    // why the game cannot be read, in which case State is nil
	Resume func() (*Sitting, error) // nil unless it is one of the player's own games
	Replay func() (*Replay, error)
	Path   string
	Shelf  string       // an English phrase for where it is kept, such as "study", or ""
	Delete func() error // nil if it may not be deleted
}

// A Replay is a game to step through.
type Replay struct {
	Events []table.Event
	// At returns what a viewer saw after a number of steps.
	At func(steps, viewer int) *table.State
	// PlayOn starts a new game after a number of steps. It is nil, and At shows
	// every viewer what an onlooker sees, while the game has ranks to hide.
	PlayOn func(steps int, players []table.Player) (*Sitting, error)
	// Text, if set, is the game file with its comments and variations, and is used in place of Events and At.
	Text string
	// Page, if set, names the page of the Notebook that holds Text, and that changes are saved to.
	Page string
	// Live says that people are still playing the game, so that no engine may help with it.
	Live bool
}

// An Invitation is what a guest joins a table with.
type Invitation struct {
	Address, Code, Name string
	Word                string // the passphrase that gets a seat back, or that identifies a member of a club
	Club                bool   // A club is showing the screens, so there is nothing to watch or to find.
	Seat                int    // the wanted seat, or table.AnySeat
	Watch               bool
}

// Found is a table on the LAN.
type Found struct{ Address, Game, Host string }

// A Plan holds the choices with which a sitting is started.
type Plan struct {
	Setup        table.Setup
	Players      []table.Player
	Clock        time.Duration
	Terms        table.Terms
	NoDeductions bool
	SSH          bool // guests may come by ssh too
}

// BotLevel returns the level of the plan's bots, or the normal level if it has none. If they differ, the weakest
// counts, because the strongest is usually the player's ally.
func (p Plan) BotLevel() table.Display {
	var levels []int
	for _, player := range p.Players {
		if player.Display.IsBot() {
			levels = append(levels, player.Display.Level())
		}
	}
	if len(levels) == 0 {
		return table.BotNormal
	}
	return table.BotOfLevel(slices.Min(levels))
}

// A Sitting is one terminal's connection to a table.
type Sitting struct {
	// Seats are those played at this terminal.
	Seats []table.Seat
	// Club, if set, is a member's seat at a club, in place of Seats and Onlooker.
	Club table.Seat
	// Onlooker gives the face-down board. It is needed unless there is exactly one seat.
	Onlooker table.Seat
	// FaceDown starts even a single seat on the face-down board, until its player says that it is theirs. It needs an
	// Onlooker.
	FaceDown bool
	// Verbs, if set, are the only ones that the seats take. No other is offered.
	Verbs []table.Verb
	// Due, if set, returns the deadline for the next move of a game by correspondence. It is zero if that is unknown.
	Due func() time.Time
	// Hold, if set, stops the clock while the keyboard is passed on.
	Hold func(bool)
	// Hint, if set, returns a good move for the seat that a mirror belongs to.
	Hint func(context.Context, *table.Mirror) (string, error)
	// Advise, if set, is used in place of Hint. The outlook is an untranslated phrase about the move, or "".
	Advise func(context.Context, *table.Mirror) (move, outlook string, err error)
	// Invitation is the lines that others type to join.
	Invitation []string
	// Reinvite, if set, returns the Invitation afresh, since the machine's networks may have changed.
	Reinvite func() []string
	// Rated says that the game counts for a club's ladder.
	Rated bool
	// Tournament says that the table is part of a club's tournament, which decides its seats and its one game.
	Tournament bool
	// Word is what the player must remember to get the seat back.
	Word string
	// Warning is shown when the board opens.
	Warning error
	// Close, if set, is called when the terminal has closed its seats.
	Close func()
}

// Leave closes a sitting's seats, and then the sitting.
func Leave(s *Sitting) {
	for _, seat := range s.Seats {
		seat.Close()
	}
	for _, seat := range [...]table.Seat{s.Onlooker, s.Club} {
		if seat != nil {
			seat.Close()
		}
	}
	if s.Close != nil {
		s.Close()
	}
}
