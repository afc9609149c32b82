// Package table runs one sitting: seats, turns, talk, questions and the clock,
// for any game that implements [Game].
//
// Everyone at a table, whether a person at this terminal, a person across the
// network or a bot, holds a [Seat]. They send it an [Action] and take from it
// each [Update] that they may see. Moves, points and layouts are written in the
// game's own notation, which the table does not read.
package table

import (
	"slices"

	"jadewar/internal/refusal"
)

// Viewers who have no seat.
const (
	Onlooker = -1 // sees what is public
	Referee  = -2 // sees everything; never given to a Seat
)

// MaxSeats is one more than the highest seat of any game.
const MaxSeats = 4

// A Refusal says why something was not allowed, as a code with arguments.
type Refusal = refusal.Refusal

// A Setup names a game and its options, as the head of a game file does.
type Setup struct {
	Game    string            `json:"name"`
	Options map[string]string `json:"options"`
}

// Traits are what the table must know about a game.
type Traits struct {
	Seats      []int
	Deploys    bool // each player makes a layout first
	Secrets    bool // during a game, a seat knows what others may not
	Undo       bool
	Peace      bool
	QuitOnTurn bool        // an undefeated player may quit only on their own turn
	Allies     map[int]int // each seat's ally, where there are any
	Passes     bool        // a turn can be skipped without losing the game
	Swaps      bool        // the players can change sides after the first move
}

// HasSecrets is Secrets, for which a game that Deploys need not say so.
func (t Traits) HasSecrets() bool { return t.Secrets || t.Deploys }

// A Game is a set of rules with its options chosen.
type Game interface {
	Setup() Setup
	Traits() Traits
	// CheckLayout returns a layout in its usual spelling, or its fault. Unless
	// it must be finished, pieces may be missing.
	CheckLayout(seat int, layout string, finished bool) (string, error)
	// Begin starts a match with a finished layout for each seat, if the game deploys.
	Begin(layouts [MaxSeats]string) (Match, error)
	// Next returns the game that follows this one in a sitting, and whether the
	// players of the first two seats change places for it.
	Next() (next Game, swap bool)
}

// A Match is a game in progress. It holds every secret, and stays with the referee.
type Match interface {
	// Turn returns the seat that moves next, or false once the match is over.
	Turn() (seat int, playing bool)
	// Stuck reports whether the seat on turn has no move, and must be skipped.
	Stuck() bool
	// Defeated reports whether a seat is out of a match that may go on without it.
	Defeated(seat int) bool
	// Apply takes a step, or refuses it and changes nothing. A move is made by
	// the seat on turn, whatever the step's Seat says.
	Apply(Step) (Event, error)
	// View returns what a seat, the Onlooker or the Referee sees.
	View(viewer int) View
	Clone() Match
}

// A Step is one line of a game's record.
type Step struct {
	Verb    Verb   `json:"verb"` // Move, Surrender, Skip, Undo or Peace
	Seat    int    `json:"seat"`
	Move    string `json:"move,omitempty"`
	Outcome string `json:"outcome,omitempty"` // of a move; or of a surrender, TimedOut or Fled
	// LeftMillis is the seat's time for the rest of the game, where the table's Terms keep that.
	LeftMillis int64 `json:"leftMillis,omitempty"`
}

// An Event is a step with all that it made public. Every seat is told the same.
type Event struct {
	Step
	Shown   []string `json:"shown,omitempty"` // where pieces turned face up
	Defeats []Defeat `json:"defeats,omitempty"`
}

// A Defeat is a seat that is out, and why.
type Defeat struct {
	Seat  int    `json:"seat"`
	Cause string `json:"cause"`
}

// A Position is a match as one viewer sees it, in the shape that show -json prints.
type Position struct {
	Game    string   `json:"game"`
	Moves   int      `json:"moves"`
	Over    bool     `json:"over"`
	Turn    *int     `json:"turn"`
	Winners []int    `json:"winners"`
	Legal   []string `json:"legal"`
	Pieces  []Piece  `json:"pieces"`
}

// OnTurn reports whether seat moves next.
func (p *Position) OnTurn(seat int) bool { return p.Turn != nil && *p.Turn == seat }

// A Piece is something on the board. Seat is nil where pieces have no owner.
type Piece struct {
	At   string `json:"at"`
	Seat *int   `json:"seat,omitempty"`
	Kind string `json:"kind"`
}

// A View is a Position and what else a screen or a bot may know of the match.
type View struct {
	Position
	Defeats []Defeat       `json:"defeats,omitempty"`
	Draw    string         `json:"draw,omitempty"`    // why nobody won
	Quiet   int            `json:"quiet,omitempty"`   // moves since the last fight
	Layouts map[int]string `json:"layouts,omitempty"` // of the seats whose pieces the viewer sees
}

// Defeated reports whether seat is out.
func (v *View) Defeated(seat int) bool {
	return slices.ContainsFunc(v.Defeats, func(d Defeat) bool { return d.Seat == seat })
}
