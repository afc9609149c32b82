// Package hall defines the protocol between a club and its members. It is named after the club's lobby, the hall.
//
// A member holds one [table.Seat] for as long as they are connected. They can send it this package's verbs at any time,
// and a table's verbs while they are at a table. The club replies with [News], which travels in the Club field of the
// seat's updates. Start reading at the verbs, such as [Open], and then at [News].
package hall

import (
	"errors"
	"slices"
	"strings"
	"time"

	"jadewar/internal/base/text"
	"jadewar/internal/game/catalog"
	"jadewar/internal/refusal"
	"jadewar/table"
)

// These are the club's verbs. Each comment says what the action does, and what its Text holds, if anything.
const (
	Open       table.Verb = "open"    // Open a table. Text is a game's name and its flags.
	Enter      table.Verb = "enter"   // Sit down. Text is a table's number, and optionally a seat.
	Watch      table.Verb = "watch"   // Become an onlooker. Text is a table's number.
	Leave      table.Verb = "leave"   // Go back to the hall.
	Find       table.Verb = "find"    // Find a table to play at. Text is a game's name.
	Invite     table.Verb = "invite"  // Invite somebody to this table. Text is a member's name.
	Ladder     table.Verb = "ladder"  // Get the ranking. Text is a game's name.
	Members    table.Verb = "members" // Get the list of members.
	Member     table.Verb = "member"  // Get a member's page. Text is their name.
	Games      table.Verb = "games"   // List finished games. Text, if set, is a game's number: only earlier ones count.
	Record     table.Verb = "record"  // Get a finished game's file. Text is its number.
	Word       table.Verb = "word"    // Get a pairing word, with which to add another machine.
	Upload     table.Verb = "bring"   // Upload data for use over ssh. Text holds settings, layouts or progress.
	Jade       table.Verb = "jade"    // Play by correspondence. Text is a command, such as "move 7 F6o".
	SitAtBoard table.Verb = "board"   // Sit at a correspondence board. Text is its number.
	Abort      table.Verb = "abort"   // Cancel a game in which both sides have not played yet.
	Mute       table.Verb = "mute"    // Hide somebody's talk, invitations and challenges. Text is their name.
	Unmute     table.Verb = "unmute"  // Show those again. Text is their name.
)

var verbs = append([]table.Verb{
	Open, Enter, Watch, Leave, Find, Invite, Ladder, Members, Member, Games, Record, Word, Upload, Jade, SitAtBoard,
	Abort, Mute, Unmute,
}, tournamentVerbs...)

// InvitationLifetime is how long an invitation is offered, and its seat is reserved.
const InvitationLifetime = 5 * time.Minute

// ErrNameTaken is returned to a newcomer whose name is, or looks like, that of a member.
var ErrNameTaken = refusal.New("name-taken", "that name is, or looks like, the member %s: "+
	"choose another, or if it is yours, give a word from your other machine or the administrator")

// ErrNoName is returned to a newcomer who has given no name.
var ErrNoName = refusal.New("no-name", "choose the name that you will always have at this club")

var (
	errStopped   = refusal.New("club-stopped", "the club has stopped, and your games are kept")
	errElsewhere = refusal.New("club-elsewhere", "you have come in to the club from another terminal")
)

// RewordForClub converts the reason why a member's seat ended. It replaces the two errors whose text speaks of a table
// with ones that speak of the club.
func RewordForClub(end error) error {
	switch {
	case errors.Is(end, table.ErrClosed):
		return errStopped
	case errors.Is(end, table.ErrReplaced):
		return errElsewhere
	}
	return end
}

// IsVerb reports whether a verb is one of the club's verbs, as opposed to a table's.
func IsVerb(verb table.Verb) bool { return slices.Contains(verbs, verb) }

// CutWord splits a line into its first word, normalised with [text.Fold], and the rest.
func CutWord(line string) (word, rest string) {
	word, rest, _ = strings.Cut(strings.Join(strings.Fields(line), " "), " ")
	return text.Fold(word), rest
}

// ParseAction parses a line that a member has typed. It accepts both the club's verbs and a table's.
func ParseAction(line string) table.Action {
	if word, rest := CutWord(line); IsVerb(table.Verb(word)) {
		return table.Action{Verb: table.Verb(word), Text: rest}
	}
	return table.ParseAction(line)
}

// OpenText returns the Text of the [Open] action that asks for a table with the given set-up.
func OpenText(setup table.Setup) string {
	words := []string{setup.Game}
	for _, option := range catalog.Find(setup.Game).Options {
		value := setup.Options[option.Name]
		// An option that has a Switch is given as that boolean flag, and any other option as -name=value.
		if option.Switch != "" && value == option.On {
			words = append(words, "-"+option.Switch)
		} else if option.Switch == "" && value != "" {
			words = append(words, "-"+option.Name+"="+value)
		}
	}
	return strings.Join(words, " ")
}
