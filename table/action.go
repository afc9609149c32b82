package table

import (
	"strings"
	"unicode"

	"jadewar/internal/base/text"
)

// A Verb is a kind of action.
type Verb string

// These are the verbs. The comment after a verb says what the Text of its action holds, or where else it is used.
const (
	Move      Verb = "move"   // the move
	Deploy    Verb = "layout" // the layout, which may be unfinished
	Start     Verb = "start"
	Redeploy  Verb = "redeploy"
	Peace     Verb = "peace"
	Yes       Verb = "yes"
	No        Verb = "no"
	Surrender Verb = "surrender"
	Undo      Verb = "undo"
	NewGame   Verb = "new"
	Quit      Verb = "quit"
	Say       Verb = "say"  // a finished line of talk
	Type      Verb = "type" // the line of talk so far
	Sit       Verb = "sit"  // the free seat to change to
	Pause     Verb = "pause"
	Resume    Verb = "resume"
	Release   Verb = "release" // the abandoned seat to open to someone else
	SeatBot   Verb = "bot"     // the free or abandoned seat, and perhaps a level
	Forfeit   Verb = "forfeit" // the abandoned seat that is to surrender
	Pass      Verb = "pass"
	Swap      Verb = "swap"
	Trade     Verb = "trade"  // the seat whose player is asked to change places
	Note      Verb = "note"   // the player's private notes on this game
	Skip      Verb = "skip"   // used only in a Step, for a turn without a move
	Claim     Verb = "claim"  // used only in a Notice
	Return    Verb = "return" // used only in a Notice
)

// These are the limits on what players type, in characters.
const (
	MaxName  = 24
	MaxTalk  = 200
	MaxNotes = 1500
)

// An Action is a player's request to the table. It always applies to the sender's own seat.
type Action struct {
	// ID is echoed in the Answer. Within a guest's Session, an action whose ID
	// is no higher than an earlier one's is a repeat, and is not carried out.
	// An action with an ID of 0 is answered only if it is refused.
	ID   uint64 `json:"id,omitempty"`
	Verb Verb   `json:"verb"`
	Text string `json:"text,omitempty"`
	// Seen is the moment that the player was looking at. It keeps a move that
	// is sent twice from counting twice, even across a restart of the host.
	Seen Moment `json:"seen,omitzero"`
	// Question, if set, is the Number of the question that a Yes or No answers,
	// so that a late answer does not count for the next one.
	Question int `json:"question,omitempty"`
}

// A Moment identifies a point in a sitting: a game, and a number of steps in it. The zero Moment means "now".
type Moment struct {
	Number int `json:"number"` // the number of the game in the sitting, from 1
	Steps  int `json:"steps"`  // the number of steps taken in that game
}

// ParseAction parses a line that a player has typed. A line that does not start with a verb is treated as a move.
func ParseAction(line string) Action {
	line = strings.TrimSpace(line)
	word := line
	rest := ""
	if i := strings.IndexFunc(line, unicode.IsSpace); i >= 0 {
		word = line[:i]
		rest = strings.TrimSpace(line[i:])
	}
	switch verb := Verb(text.Fold(word)); verb {
	case Deploy, Say:
		return Action{Verb: verb, Text: rest}
	case Sit, Release, SeatBot, Forfeit, Trade:
		return Action{Verb: verb, Text: text.Fold(rest)}
	case Surrender, "resign":
		if rest == "" {
			return Action{Verb: Surrender}
		}
		return Action{Verb: Forfeit, Text: text.Fold(rest)}
	case Start, Redeploy, Peace, Yes, No, Undo, NewGame, Quit, Pause, Resume, Pass, Swap:
		if rest == "" {
			return Action{Verb: verb}
		}
	}
	return Action{Verb: Move, Text: line}
}
