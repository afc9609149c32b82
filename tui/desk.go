package tui

import (
	"time"

	"jadewar/table"
)

// A Desk is the means that the screens are handed. What is nil is not offered.
type Desk struct {
	// Start opens a table.
	Start func(Plan) (*Sitting, error)
}

// A Plan is a sitting as it is set up.
type Plan struct {
	Setup        table.Setup
	Players      []table.Player
	Clock        time.Duration
	NoDeductions bool
}

// A Sitting is one terminal's hold on a table.
type Sitting struct {
	// Seats are those played at this terminal.
	Seats []table.Seat
	// Onlooker gives the face-down board. It is needed unless there is exactly one seat.
	Onlooker table.Seat
	// Hold, if set, stops the clock while the keyboard is passed on.
	Hold func(bool)
	// Warning is shown when the board opens.
	Warning error
	// Close, if set, is called when the terminal has let go of its seats.
	Close func()
}
