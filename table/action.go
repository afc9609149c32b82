package table

import (
	"strings"
	"unicode"

	"jadewar/internal/base/text"
)

// A Verb is a kind of action.
type Verb string

// The verbs. The comments say what an action's Text holds.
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
	Skip      Verb = "skip"   // a step that only the table takes
	Claim     Verb = "claim"  // only in a Notice
	Return    Verb = "return" // only in a Notice
)

// Limits on what players type, in characters.
const (
	MaxName  = 24
	MaxTalk  = 200
	MaxNotes = 1500
)

// An Action is what a player asks of the table. It counts for their own seat only.
type Action struct {
	// ID is echoed in the Answer. Within a guest's Session, an action whose ID
	// is no higher than an earlier one's is a repeat, and is not carried out.
	// With an ID of 0 only a refusal is answered.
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

// A Moment is a place in a sitting. The zero Moment stands for now.
type Moment struct {
	Number int `json:"number"` // of the game, from 1
	Steps  int `json:"steps"`  // taken in that game
}

// ParseAction reads a typed line. What starts with no verb is taken for a move.
func ParseAction(line string) Action {
	line = strings.TrimSpace(line)
	word, rest := line, ""
	if i := strings.IndexFunc(line, unicode.IsSpace); i >= 0 {
		word, rest = line[:i], strings.TrimSpace(line[i:])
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
