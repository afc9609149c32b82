package screen

import (
	"jadewar/table"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/view"
)

// Each of these messages opens a screen above the one that sends it.
type (
	// HomeMsg opens the home screen.
	HomeMsg struct{}
	// SettingsMsg opens the settings.
	SettingsMsg struct{}
	// SetupMsg opens the set-up of a game.
	SetupMsg struct {
		Game      view.Game
		Opponents Opponents
	}
	// StartMsg starts a game at once, with the rules that it last had.
	StartMsg struct {
		Game      view.Game
		Opponents Opponents
		// Players is how many players the game is to have, or 0 for as many as last time.
		Players int
		// Level is the level of the [Bots]. If it is "", they are as strong as in the last game, or else normal.
		Level table.Display
	}
	// PlayMsg opens the board of a sitting, or the hall of a club.
	PlayMsg struct {
		Sitting *backend.Sitting
		// OnLeave, unless it is nil, is called with the table's last state when the board closes.
		OnLeave func(*table.State)
	}
	// StudyMsg opens a game for stepping through, analysis or review.
	StudyMsg struct {
		Replay *backend.Replay
		Visit  Visit
	}
	// JoinMsg asks for whatever an invitation lacks, and then joins its table.
	JoinMsg struct{ Invitation backend.Invitation }
	// LessonMsg opens the lesson with a title. Without a title, it opens the first of a game's lessons that is not
	// done.
	LessonMsg struct {
		Game  view.Game
		Title string
	}
)

// Opponents says who plays the seats other than the player's own.
type Opponents int

// These are the kinds of opponents.
const (
	AsLastTime Opponents = iota
	Bots
	// Guests join over the network.
	Guests
	// HotSeat players take turns at this keyboard.
	HotSeat
)

// A Visit says what a study is opened for.
type Visit struct {
	// Review opens the game at its end, with the review.
	Review bool
	// Seat is the viewer's seat in the game, or [view.Nobody].
	Seat int
}

// Browse is the visit of somebody who only wants to look at a game.
var Browse = Visit{Seat: view.Nobody}
