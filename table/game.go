// Package table referees a sitting, which is a series of games between the same players. It manages the seats, turns,
// talk, questions and clock for any game that implements [Game]. Start reading at [Open] and [Seat].
//
// Everyone at a table holds a [Seat], whether they are a person at this terminal, a person across the network or a bot.
// They send it an [Action], and take from it each [Update] that they may see. Moves, points and layouts are written in
// the game's own notation, which the table does not parse.
package table

import (
	"slices"

	"jadewar/internal/refusal"
)

// These values stand in for the seat number of a viewer who is not a player.
const (
	Onlooker = -1 // sees what is public
	Referee  = -2 // sees everything; never given to a Seat
)

// MaxSeats is one more than the highest seat of any game.
const MaxSeats = 4

// A Refusal says why something was not allowed, as a code with arguments.
type Refusal = refusal.Refusal

// A Setup names a game and its options. The header of a game file holds the same information.
type Setup struct {
	Game    string            `json:"name"`
	Options map[string]string `json:"options"`
}

// Traits are what the table must know about a game.
type Traits struct {
	Seats      []int
	Deploys    bool        // each player makes a layout first
	Secrets    bool        // during a game, a seat knows what others may not
	Undo       bool        // a move can be taken back by agreement
	Peace      bool        // a game can be drawn by agreement
	QuitOnTurn bool        // an undefeated player may quit only on their own turn
	Allies     map[int]int // each seat's ally, where there are any
	Passes     bool        // a turn can be skipped without losing the game
	Swaps      bool        // the players can change sides after the first move
}

// HasSecrets reports whether the game has hidden information. A game with Deploys always has, even without Secrets.
func (t Traits) HasSecrets() bool { return t.Secrets || t.Deploys }

// A Game is a set of rules with its options chosen.
type Game interface {
	Setup() Setup
	Traits() Traits
	// CheckLayout returns a layout in canonical form, or an error if it is not legal.
	// Pieces may be missing unless finished is true.
	CheckLayout(seat int, layout string, finished bool) (string, error)
	// Begin starts a match with a finished layout for each seat, if the game deploys.
	Begin(layouts [MaxSeats]string) (Match, error)
	// Next returns the game that follows this one in a sitting, and whether the
	// players of the first two seats change places for it.
	Next() (next Game, swap bool)
}

// A Match is a game in progress. It holds all the hidden information, so it is never sent to a player.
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
	Outcome string `json:"outcome,omitempty"` // the result of a move, or TimedOut or Fled for a surrender
	// LeftMillis is the seat's time for the rest of the game. It is set only if [Terms] has GameMillis.
	LeftMillis int64 `json:"leftMillis,omitempty"`
}

// An Event is a step together with everything that it made public. Every seat receives the same event.
type Event struct {
	Step
	Shown   []string `json:"shown,omitempty"` // where pieces turned face up
	Defeats []Defeat `json:"defeats,omitempty"`
}

// A Defeat says which seat is out of the game, and why.
type Defeat struct {
	Seat  int    `json:"seat"`
	Cause string `json:"cause"`
}

// A Position is a match as one viewer sees it. The command "show -json" prints it in this form.
type Position struct {
	Game    string   `json:"game"`
	Moves   int      `json:"moves"`
	Over    bool     `json:"over"`
	Turn    *int     `json:"turn"` // the seat that moves next, or nil once the match is over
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

// A View is a Position together with everything else that a screen or a bot may know about the match.
type View struct {
	Position
	Defeats []Defeat       `json:"defeats,omitempty"`
	Draw    string         `json:"draw,omitempty"`    // why nobody won
	Quiet   int            `json:"quiet,omitempty"`   // moves since the last fight
	Layouts map[int]string `json:"layouts,omitempty"` // only for the seats whose pieces the viewer sees
}

// Defeated reports whether a seat is out of the game.
func (v *View) Defeated(seat int) bool {
	return slices.ContainsFunc(v.Defeats, func(d Defeat) bool { return d.Seat == seat })
}
