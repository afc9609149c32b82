// Package hall is what a club and its members say to each other. A member holds one
// [table.Seat] for the whole visit. It takes a table's verbs while they are at a table,
// and this package's at any time. The club's [News] travels in its updates.
package hall

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"jadewar/internal/base/text"
	"jadewar/internal/game/catalog"
	"jadewar/internal/refusal"
	"jadewar/table"
)

// The verbs. The comments say what an action's Text holds.
const (
	Open    table.Verb = "open"    // a game, and its flags
	Enter   table.Verb = "enter"   // a table, and perhaps a seat
	Watch   table.Verb = "watch"   // a table
	Leave   table.Verb = "leave"   //
	Find    table.Verb = "find"    // a game
	Invite  table.Verb = "invite"  // a member
	Ladder  table.Verb = "ladder"  // a game
	Members table.Verb = "members" //
	Member  table.Verb = "member"  // whose page to send
	Games   table.Verb = "games"   // nothing, or the number of the game to list those before
	Record  table.Verb = "record"  // the number of a finished game
	Word    table.Verb = "word"    //
	Bring   table.Verb = "bring"   // settings, layouts or progress, for the member to find when they come by ssh
	Jade    table.Verb = "jade"    // a correspondence command, such as move 7 F6o
	Visit   table.Verb = "board"   // the correspondence board to sit at
)

var verbs = []table.Verb{Open, Enter, Watch, Leave, Find, Invite, Ladder, Members, Member, Games, Record, Word, Bring, Jade, Visit}

// ErrNameTaken refuses a newcomer.
var ErrNameTaken = refusal.New("name-taken", "that name is, or looks like, the member %s: choose another, or if it is yours, give the word from your other machine")

// ErrNoName refuses a newcomer who has given none.
var ErrNoName = refusal.New("no-name", "choose the name that you will always have at this club")

var (
	errStopped   = refusal.New("club-stopped", "the club has stopped, and your games are kept")
	errElsewhere = refusal.New("club-elsewhere", "you have come in to the club from another terminal")
)

// InClubWords rewords the end of a visit, which comes in a table's words.
func InClubWords(end error) error {
	switch {
	case errors.Is(end, table.ErrClosed):
		return errStopped
	case errors.Is(end, table.ErrReplaced):
		return errElsewhere
	}
	return end
}

// IsVerb reports whether a verb is the club's, and not a table's.
func IsVerb(verb table.Verb) bool { return slices.Contains(verbs, verb) }

// CutWord splits off the first word of a line, folded as commands are.
func CutWord(line string) (word, rest string) {
	word, rest, _ = strings.Cut(strings.Join(strings.Fields(line), " "), " ")
	return text.Fold(word), rest
}

// ParseAction is [table.ParseAction] with the club's verbs too.
func ParseAction(line string) table.Action {
	if word, rest := CutWord(line); IsVerb(table.Verb(word)) {
		return table.Action{Verb: table.Verb(word), Text: rest}
	}
	return table.ParseAction(line)
}

// OpenText returns the Text with which Open asks for a set-up.
func OpenText(setup table.Setup) string {
	words := []string{setup.Game}
	for _, option := range catalog.Find(setup.Game).Options {
		if value := setup.Options[option.Name]; option.Switch != "" && value == option.On {
			words = append(words, "-"+option.Switch)
		} else if option.Switch == "" && value != "" {
			words = append(words, "-"+option.Name+"="+value)
		}
	}
	return strings.Join(words, " ")
}

// News is one thing that a club tells a member. A pipe prints it as it stands.
type News struct {
	At        *Place      `json:"at,omitempty"`
	You       *You        `json:"you,omitempty"`
	Club      *Hall       `json:"club,omitempty"`
	Talk      *table.Talk `json:"talk,omitempty"` // in the hall, or among a table's onlookers
	Result    *Game       `json:"result,omitempty"`
	Invited   *Invitation `json:"invited,omitempty"`
	Onlookers []string    `json:"onlookers,omitzero"`
	// Message is something that the club itself says to the member, as a code that each program can translate.
	Message *table.Refusal `json:"message,omitempty"`

	// Each of these answers the verb of its name.
	Ladder  []Standing `json:"ladder,omitzero"`
	Members []Person   `json:"members,omitzero"`
	Member  *Page      `json:"member,omitempty"`
	Games   []Game     `json:"games,omitzero"`
	Record  string     `json:"record,omitempty"`
	Word    string     `json:"word,omitempty"`
	Jade    string     `json:"jade,omitempty"`
}

// Update wraps n for a seat.
func (n News) Update() table.Update {
	data, _ := json.Marshal(n) // No field of News can fail.
	return table.Update{Club: data}
}

// A Place is a table or a correspondence board, by its number. The zero Place is the hall.
type Place struct {
	Table int  `json:"table,omitempty"`
	Board int  `json:"board,omitempty"`
	Rated bool `json:"rated,omitempty"` // of a table
	// Unrated says why a table that was opened with -rated is not rated.
	Unrated *table.Refusal `json:"unrated,omitempty"`
	// Why says why the member's table is gone, unless they left it themselves.
	Why *table.Refusal `json:"why,omitempty"`
}

// You is the member themselves.
type You struct {
	Person
	Boards []Board `json:"boards"` // that are not finished
}

// A Hall is all that a member sees from it.
type Hall struct {
	Name   string   `json:"name"`
	Tables []Table  `json:"tables"`
	Here   []Person `json:"here"`
}

// A Table is one as it looks from the hall.
type Table struct {
	Number    int            `json:"number"`
	Setup     table.Setup    `json:"setup"`
	Clock     string         `json:"clock,omitempty"`
	Rated     bool           `json:"rated,omitempty"`
	Unrated   *table.Refusal `json:"unrated,omitempty"` // This is as in [Place].
	Debug     bool           `json:"debug,omitempty"`   // a newcomer starts with the default layout, which everyone knows
	Players   []table.Player `json:"players"`
	Begun     bool           `json:"begun,omitempty"`
	Over      bool           `json:"over,omitempty"`
	Moves     int            `json:"moves,omitempty"`
	Onlookers []string       `json:"onlookers,omitempty"`
}

// A Person is a member.
type Person struct {
	Name    string            `json:"name"`
	Table   int               `json:"table,omitempty"`   // that they sit or look on at
	Ratings map[string]Rating `json:"ratings,omitempty"` // by game
}

// A Rating is how well somebody plays one game.
type Rating struct {
	Rating int  `json:"rating"`
	Games  int  `json:"games"`
	Unsure bool `json:"unsure,omitempty"`
}

// A Standing is a rung of a ladder.
type Standing struct {
	Name string `json:"name"`
	Rating
	Bot bool `json:"bot,omitempty"`
}

// A Page is all that the club knows of a member's play.
type Page struct {
	Person
	History  map[string][]int `json:"history"` // by game, their latest ratings, oldest first
	Partners []Partner        `json:"partners"`
	Games    []Game           `json:"games"`
}

// A Partner is somebody with whom a member has been allied.
type Partner struct {
	Name  string `json:"name"`
	Games int    `json:"games"`
	Won   int    `json:"won"`
}

// A Game is one that has finished.
type Game struct {
	Number  int       `json:"number"`
	Name    string    `json:"name"` // jade or war
	Ended   time.Time `json:"ended"`
	Moves   int       `json:"moves"`
	Rated   bool      `json:"rated,omitempty"`
	Players []Score   `json:"players"` // in seat order, so the sides take turns
}

// A Score is how a game went for one player.
type Score struct {
	Name   string  `json:"name"`
	Score  float64 `json:"score"`
	Change int     `json:"change,omitempty"` // in their rating
}

// An Invitation asks a member to a table.
type Invitation struct {
	By    string `json:"by"`
	Table int    `json:"table"`
}

// A Board is a game by correspondence, as one of its players sees it.
type Board struct {
	Number   int       `json:"number"`
	Opponent string    `json:"opponent"`
	Moves    int       `json:"moves"`
	YourTurn bool      `json:"yourTurn,omitempty"`
	Due      time.Time `json:"due"` // when the player on turn loses
}
