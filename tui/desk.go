package tui

import (
	"context"
	"time"

	"jadewar/table"
)

// A Desk is the means that the screens are handed. What is nil is not offered.
type Desk struct {
	// Start opens a table.
	Start func(Plan) (*Sitting, error)
	// Join takes a seat at someone else's table, and Find searches the LAN for
	// tables. With Join but no Find there is one table, and a word holds the seat.
	Join func(context.Context, Invitation) (*Sitting, error)
	Find func(context.Context) []Found
}

// An Invitation is what a guest joins a table with.
type Invitation struct {
	Address, Code, Name string
	Word                string // that was given with a seat, to get it back
	Seat                int    // or table.AnySeat
	Watch               bool
}

// Found is a table on the LAN.
type Found struct{ Address, Game, Host string }

// A Plan is a sitting as it is set up.
type Plan struct {
	Setup        table.Setup
	Players      []table.Player
	Clock        time.Duration
	NoDeductions bool
	SSH          bool // guests may come by ssh too
}

// A Sitting is one terminal's hold on a table.
type Sitting struct {
	// Seats are those played at this terminal.
	Seats []table.Seat
	// Onlooker gives the face-down board. It is needed unless there is exactly one seat.
	Onlooker table.Seat
	// Hold, if set, stops the clock while the keyboard is passed on.
	Hold func(bool)
	// Invitation is the lines that others type to join.
	Invitation []string
	// Word is what the player must remember to get the seat back.
	Word string
	// Warning is shown when the board opens.
	Warning error
	// Close, if set, is called when the terminal has let go of its seats.
	Close func()
}

func (s *Sitting) leave() {
	for _, seat := range s.Seats {
		seat.Close()
	}
	if s.Onlooker != nil {
		s.Onlooker.Close()
	}
	if s.Close != nil {
		s.Close()
	}
}
