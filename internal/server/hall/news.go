package hall

import (
	"encoding/json"
	"time"

	"jadewar/table"
)

// News is one message from a club to a member. In pipe mode the program prints it unchanged, so its JSON keys are
// public and must not change.
type News struct {
	At        *Location   `json:"at,omitempty"` // where the member now is
	You       *You        `json:"you,omitempty"`
	Club      *Hall       `json:"club,omitempty"`
	Talk      *table.Talk `json:"talk,omitempty"`   // a line of talk in the hall, or among a table's onlookers
	Result    *Game       `json:"result,omitempty"` // a game that has just finished
	Invited   *Invitation `json:"invited,omitempty"`
	Onlookers []string    `json:"onlookers,omitzero"`
	// Message is something that the club itself says to the member, as a code that each program can translate.
	Message *table.Refusal `json:"message,omitempty"`
	// Announced says that Talk is from the club's administrator.
	Announced bool `json:"announced,omitempty"`
	// Tournament is sent for each tournament when the member arrives, and again whenever it changes.
	Tournament *Tournament `json:"tournament,omitempty"`
	Created    int         `json:"created,omitempty"` // the number of the tournament that the member has just created

	// Each of these fields is the answer to the verb with the same name.
	Ladder  []Standing   `json:"ladder,omitzero"`
	Members []MemberInfo `json:"members,omitzero"`
	Member  *Profile     `json:"member,omitempty"`
	Games   []Game       `json:"games,omitzero"`
	Record  string       `json:"record,omitempty"`
	Word    string       `json:"word,omitempty"`
	Jade    string       `json:"jade,omitempty"`
	// Over comes with Standings, and says whether the tournament has ended.
	Standings []Entrant `json:"standings,omitzero"`
	Over      *bool     `json:"over,omitempty"`
}

// Update returns an update that carries n.
func (n News) Update() table.Update {
	data, _ := json.Marshal(n) // Encoding these types cannot fail.
	return table.Update{Club: data}
}

// A Location says where in the club a member is: at a numbered table, or at a numbered correspondence board.
// The zero value means the hall.
type Location struct {
	Table int  `json:"table,omitempty"`
	Board int  `json:"board,omitempty"`
	Rated bool `json:"rated,omitempty"` // The table's games are rated.
	// Tournament is the number of the tournament to which the table belongs, or 0.
	Tournament int `json:"tournament,omitempty"`
	// Unrated says why a table that was opened with -rated is not rated.
	Unrated *table.Refusal `json:"unrated,omitempty"`
	// Reason is the reason why the member is no longer at their table. It is nil if they chose to leave.
	Reason *table.Refusal `json:"why,omitempty"`
}

// You describes the member who receives the news.
type You struct {
	MemberInfo
	Boards []Board  `json:"boards"`          // their unfinished correspondence games
	Muted  []string `json:"muted,omitempty"` // the names of the members whom they have muted
}

// A Hall is what a member sees in the lobby: the club's name, its open tables, and the members who are connected.
type Hall struct {
	Name   string       `json:"name"`
	Tables []Table      `json:"tables"`
	Online []MemberInfo `json:"here"`
}

// A Table is the summary of a table that is shown in the hall.
type Table struct {
	Number    int            `json:"number"`
	Setup     table.Setup    `json:"setup"`
	Clock     string         `json:"clock,omitempty"`
	Rated     bool           `json:"rated,omitempty"`
	Unrated   *table.Refusal `json:"unrated,omitempty"` // why a table that was opened with -rated is not rated
	Debug     bool           `json:"debug,omitempty"`   // Players start with the well-known default layout.
	Players   []table.Player `json:"players"`
	Begun     bool           `json:"begun,omitempty"`
	Over      bool           `json:"over,omitempty"`
	Moves     int            `json:"moves,omitempty"`
	Onlookers []string       `json:"onlookers,omitempty"`
	// Reserved lists the free seats that only one member may take.
	Reserved   []Reservation `json:"reserved,omitempty"`
	Tournament int           `json:"tournament,omitempty"` // the number of the tournament to which it belongs
}

// A Reservation says for whom a free seat is kept.
type Reservation struct {
	Seat int    `json:"seat"`
	Name string `json:"name"`
}

// A MemberInfo is the public summary of a member.
type MemberInfo struct {
	Name    string            `json:"name"`
	Table   int               `json:"table,omitempty"`   // the table at which they play or watch, or 0
	Ratings map[string]Rating `json:"ratings,omitempty"` // keyed by the game's name
}

// A Rating is a player's rating in one kind of game.
type Rating struct {
	Rating      int  `json:"rating"`
	Games       int  `json:"games"`
	Provisional bool `json:"unsure,omitempty"` // The rating is still provisional.
}

// A Standing is one row of a ladder, which ranks the players of one kind of game.
type Standing struct {
	Name string `json:"name"`
	Rating
	Bot bool `json:"bot,omitempty"`
}

// A Profile is a member's profile: their ratings, their partners and their games.
type Profile struct {
	MemberInfo
	History  map[string][]int `json:"history"` // their latest ratings, oldest first, keyed by the game's name
	Partners []Partner        `json:"partners"`
	Games    []Game           `json:"games"`
	Placings []Placing        `json:"tournaments,omitempty"`
}

// A Partner is somebody with whom a member has been allied.
type Partner struct {
	Name  string `json:"name"`
	Games int    `json:"games"`
	Won   int    `json:"won"`
}

// A Game is the summary of a finished game.
type Game struct {
	Number  int       `json:"number"`
	Name    string    `json:"name"` // jade or war
	Ended   time.Time `json:"ended"`
	Moves   int       `json:"moves"`
	Rated   bool      `json:"rated,omitempty"`
	Players []Score   `json:"players"` // in seat order, in which the two sides alternate
	// Tournament and Round say where the game was played, if that was in a tournament.
	Tournament int `json:"tournament,omitempty"`
	Round      int `json:"round,omitempty"`
}

// A Score is one player's result in a finished game.
type Score struct {
	Name   string  `json:"name"`
	Score  float64 `json:"score"`
	Change int     `json:"change,omitempty"` // the change in their rating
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
	Due      time.Time `json:"due"` // the deadline, after which the player on turn loses
	// Challenge says that the opponent asked for the game, and that this player has not moved yet. They may decline it.
	Challenge bool `json:"challenge,omitempty"`
}
