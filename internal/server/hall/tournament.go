package hall

import (
	"slices"
	"time"

	"jadewar/internal/refusal"
	"jadewar/table"
)

// These are the verbs of tournaments. The Text of each is a tournament's number, except as noted.
const (
	NewTournament table.Verb = "tournament" // Create one. Text is a game's name and its flags.
	SignUp        table.Verb = "signup"
	Withdraw      table.Verb = "withdraw"
	Begin         table.Verb = "begin"  // Start the first round. Only the organiser may.
	Cancel        table.Verb = "cancel" // Play no further round. Only the organiser may.
	Standings     table.Verb = "standings"
)

var tournamentVerbs = []table.Verb{NewTournament, SignUp, Withdraw, Begin, Cancel, Standings}

// IsTournamentVerb reports whether a verb is about a tournament.
func IsTournamentVerb(verb table.Verb) bool { return slices.Contains(tournamentVerbs, verb) }

// ErrTournamentTable refuses a verb for which [IsBarredInTournament] is true.
var ErrTournamentTable = refusal.New("tournament-table", "the tournament decides the seats and the games at this table")

// IsBarredInTournament reports whether one of a table's verbs would change who plays which game.
func IsBarredInTournament(verb table.Verb) bool {
	return slices.Contains([]table.Verb{table.NewGame, table.Sit, table.Trade, table.SeatBot, table.Release}, verb)
}

// A Stage says how far a tournament has got.
type Stage string

// These are the stages.
const (
	SigningUp Stage = "signup"
	Playing   Stage = "playing"
	OnBreak   Stage = "break"
	Finished  Stage = "over"
	Cancelled Stage = "cancelled" // It ended before it had begun.
)

// A System is a way of pairing players.
type System string

// These are the systems. They are also stored in a club's database.
const (
	RoundRobin System = "round-robin" // Everyone meets everyone.
	Swiss      System = "swiss"       // Players meet others with similar scores, and never twice.
	Partners   System = "partners"    // Four play in each game, with a new partner in each round.
)

// A Tournament is everything that members are told about a tournament.
type Tournament struct {
	Number    int         `json:"number"`
	Organiser string      `json:"organiser"`
	Setup     table.Setup `json:"setup"`
	Clock     string      `json:"clock"`
	Rated     bool        `json:"rated,omitempty"`
	Debug     bool        `json:"debug,omitempty"` // Players start with the well-known default layout.
	Stage     Stage       `json:"stage"`
	// Before the tournament begins, System and Rounds are what they would be with the present entrants.
	System System `json:"system"`
	Round  int    `json:"round"` // the latest round that has been paired
	Rounds int    `json:"rounds"`
	// BreakLeftMillis is how long it is until the next round, during a break.
	BreakLeftMillis int64 `json:"breakLeftMillis,omitempty"`
	// WaitMillis is how long a table waits for its players.
	WaitMillis int64     `json:"waitMillis"`
	Entrants   []Entrant `json:"entrants"` // best first
	Pairings   []Pairing `json:"pairings"` // those of the latest round
}

// An Entrant is one line of a tournament's standings.
type Entrant struct {
	Name      string  `json:"name"`
	Points    float64 `json:"points"`
	Games     int     `json:"games"`
	Place     int     `json:"place"`
	TieBreak  float64 `json:"tieBreak"`
	Withdrawn bool    `json:"withdrawn,omitempty"`
}

// A Pairing is one game of a tournament. With only one player it is a bye.
type Pairing struct {
	Players []string  `json:"players"`          // in seat order, in which the two sides alternate
	Scores  []float64 `json:"scores,omitempty"` // in the same order, if there is a result
	Done    bool      `json:"done,omitempty"`
	Table   int       `json:"table,omitempty"`  // the table, while that is open
	Record  int       `json:"record,omitempty"` // the number of the finished game, if one was played
}

// A Placing is how a member did in a finished tournament.
type Placing struct {
	Entrant
	Number   int       `json:"number"`
	Game     string    `json:"of"` // jade or war
	Ended    time.Time `json:"ended"`
	Entrants int       `json:"entrants"`
}
