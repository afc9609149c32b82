package store

import (
	"database/sql"
	"slices"
	"time"

	"jadewar/internal/server/club/pairing"
	"jadewar/internal/server/hall"
)

// A Tournament is a tournament with its entrants and its pairings. A lookup that finds none returns the zero value.
type Tournament struct {
	Number    int
	Organiser Member
	Game      string // This is "jade" or "war".
	Request   string // This is the game's name and the flags that the organiser typed.
	Rounds    int    // This is the number of rounds that the organiser asked for, or 0.
	// System is empty until the tournament has begun.
	System hall.System
	// Cancelled says that no further round is to be paired.
	Cancelled      bool
	Created, Ended int64 // These are Unix times. Ended is 0 until the tournament is over.
	Entrants       []Entrant
	Pairings       []Pairing
}

// An Entrant is a member who has signed up for a tournament.
type Entrant struct {
	Member
	Withdrawn bool
}

// A Pairing is one game of a round, or a bye.
type Pairing struct {
	pairing.Game
	ID   int
	Done bool
	// Absent holds the IDs of the players who did not turn up.
	Absent []int
	// Table is the number of the pairing's table while that is open, and Result is the number of its finished game.
	// Each may be 0.
	Table, Result int
}

// HasBegun reports whether the organiser has started the tournament.
func (t *Tournament) HasBegun() bool { return t.System != "" }

// IsOver reports whether the tournament has ended, or was cancelled before it began.
func (t *Tournament) IsOver() bool { return t.Ended != 0 }

// Entrant returns the entrant who has a member's ID, or the zero Entrant.
func (t *Tournament) Entrant(memberID int) Entrant {
	if i := slices.IndexFunc(t.Entrants, func(e Entrant) bool { return e.ID == memberID }); i >= 0 {
		return t.Entrants[i]
	}
	return Entrant{}
}

// Event returns the tournament in the form that is needed to pair and rank its players.
func (t *Tournament) Event() pairing.Event {
	event := pairing.Event{System: t.System, RequestedRounds: t.Rounds}
	for _, e := range t.Entrants {
		event.Players = append(event.Players, pairing.Player{ID: e.ID, Withdrawn: e.Withdrawn || e.Removed})
	}
	for _, p := range t.Pairings {
		event.Games = append(event.Games, p.Game)
	}
	return event
}

// Standings returns the entrants, best first.
func (t *Tournament) Standings() []hall.Entrant {
	entrants := []hall.Entrant{}
	for _, s := range t.Event().Standings() {
		entrants = append(entrants, t.describe(s))
	}
	return entrants
}

func (t *Tournament) describe(s pairing.Standing) hall.Entrant {
	return hall.Entrant{
		Name: t.Entrant(s.ID).Name, Points: s.Points, Games: s.Games,
		Place: s.Place, TieBreak: s.TieBreak, Withdrawn: s.Withdrawn,
	}
}

// placings returns how a member did in their latest finished tournaments, newest first.
func (s *Store) placings(memberID int) (placings []hall.Placing, err error) {
	const maxPlacings = 10
	numbers, err := s.queryTournamentNumbers(`ended IS NOT NULL AND system != ''
		AND number IN (SELECT tournament FROM entrants WHERE member = ?) ORDER BY number DESC LIMIT ?`,
		memberID, maxPlacings)
	for _, number := range numbers {
		t, err := s.Tournament(number)
		if err != nil {
			return nil, err
		}
		standings := t.Event().Standings()
		own := slices.IndexFunc(standings, func(s pairing.Standing) bool { return s.ID == memberID })
		placings = append(placings, hall.Placing{
			Entrant: t.describe(standings[own]),
			Number:  number, Game: t.Game, Ended: time.Unix(t.Ended, 0), Entrants: len(standings),
		})
	}
	return placings, err
}

// AddTournament adds a tournament with the Organiser, Game, Request and Rounds of t, and returns its number.
func (s *Store) AddTournament(t Tournament) (int, error) {
	return queryValue[int](s.db, `INSERT INTO tournaments (organiser, game, request, rounds, created)
		VALUES (?, ?, ?, ?, ?) RETURNING number`, t.Organiser.ID, t.Game, t.Request, t.Rounds, time.Now().Unix())
}

func (s *Store) queryTournamentNumbers(where string, args ...any) ([]int, error) {
	return queryValues[int](s.db, "SELECT number FROM tournaments WHERE "+where, args...)
}

// UnfinishedTournaments returns the numbers of the tournaments that are not over, oldest first.
func (s *Store) UnfinishedTournaments() ([]int, error) {
	return s.queryTournamentNumbers("ended IS NULL ORDER BY number")
}

// FinishedTournaments returns the numbers of the latest tournaments that were played, newest first.
func (s *Store) FinishedTournaments(limit int) ([]int, error) {
	return s.queryTournamentNumbers(
		"ended IS NOT NULL AND system != '' ORDER BY ended DESC, number DESC LIMIT ?",
		limit,
	)
}

// LatestTournamentOf returns the number of the latest tournament that a member has organised, or 0.
func (s *Store) LatestTournamentOf(organiserID int) (int, error) {
	return queryValue[int](s.db, "SELECT coalesce(max(number), 0) FROM tournaments WHERE organiser = ?", organiserID)
}

// Tournament returns the tournament with a number.
func (s *Store) Tournament(number int) (Tournament, error) {
	fields := func(t *Tournament) []any {
		return append(t.Organiser.fields(),
			&t.Number, &t.Game, &t.Request, &t.Rounds, &t.System, &t.Cancelled, &t.Created, &t.Ended)
	}
	t, err := queryRow(s.db, fields, "SELECT "+memberColumns+`, number, game, request, rounds, system, cancelled,
		created, coalesce(ended, 0) FROM tournaments JOIN members ON organiser = id WHERE number = ?`, number)
	if err != nil {
		return Tournament{}, err
	}
	t.Entrants, err = queryRows(s.db, func(e *Entrant) []any { return append(e.fields(), &e.Withdrawn) },
		"SELECT "+memberColumns+`, withdrawn FROM entrants JOIN members ON member = id
		WHERE tournament = ? ORDER BY entrants.rowid`, number)
	if err != nil {
		return Tournament{}, err
	}
	t.Pairings, err = s.pairings(number)
	return t, err
}

func (s *Store) pairings(tournament int) (pairings []Pairing, err error) {
	type row struct {
		Pairing
		member int
		absent bool
		score  sql.Null[float64]
	}
	fields := func(r *row) []any {
		return []any{&r.ID, &r.Round, &r.Done, &r.Result, &r.Table, &r.member, &r.absent, &r.score}
	}
	rows, err := queryRows(s.db, fields, `SELECT pairings.id, round, done, coalesce(game, 0), coalesce(number, 0),
		coalesce(member, ?), absent, score
		FROM pairings JOIN pairing_seats AS seats ON seats.pairing = pairings.id
		LEFT JOIN tables ON tables.pairing = pairings.id AND tables.pairing != 0
		WHERE tournament = ? ORDER BY pairings.id, place`, pairing.Bot, tournament)
	// There is one row for each seat of each pairing, and a pairing's rows are next to each other.
	for _, r := range rows {
		if len(pairings) == 0 || pairings[len(pairings)-1].ID != r.ID {
			pairings = append(pairings, r.Pairing)
		}
		last := &pairings[len(pairings)-1]
		last.Players = append(last.Players, r.member)
		if r.absent {
			last.Absent = append(last.Absent, r.member)
		}
		if r.score.Valid {
			last.Scores = append(last.Scores, r.score.V)
		}
	}
	return pairings, err
}

// SignUp enters a member for a tournament, or brings back one who has withdrawn.
func (s *Store) SignUp(tournament, memberID int) error {
	return exec(s.db, "INSERT INTO entrants (tournament, member) VALUES (?, ?) ON CONFLICT DO UPDATE SET withdrawn = 0",
		tournament, memberID)
}

// Withdraw keeps a member out of a tournament's later rounds. Before it has begun, that removes their entry.
func (s *Store) Withdraw(t Tournament, memberID int) error {
	if !t.HasBegun() {
		return exec(s.db, "DELETE FROM entrants WHERE tournament = ? AND member = ?", t.Number, memberID)
	}
	return exec(s.db, "UPDATE entrants SET withdrawn = 1 WHERE tournament = ? AND member = ?", t.Number, memberID)
}

// BeginTournament stores the system by which a tournament is paired. That marks it as begun.
func (s *Store) BeginTournament(number int, system hall.System) error {
	return exec(s.db, "UPDATE tournaments SET system = ? WHERE number = ?", system, number)
}

// CancelTournament makes sure that no further round of a tournament is paired.
func (s *Store) CancelTournament(number int) error {
	return exec(s.db, "UPDATE tournaments SET cancelled = 1 WHERE number = ?", number)
}

// EndTournament marks a tournament as over.
func (s *Store) EndTournament(number int) error {
	return exec(s.db, "UPDATE tournaments SET ended = ? WHERE number = ?", time.Now().Unix(), number)
}

// AddRound stores all the games of a tournament's next round. A game that has scores already is done.
func (s *Store) AddRound(tournament int, games []pairing.Game) error {
	return s.inTransaction(func(tx *sql.Tx) error {
		for _, g := range games {
			id, err := queryValue[int](tx,
				"INSERT INTO pairings (tournament, round, done) VALUES (?, ?, ?) RETURNING id", tournament, g.Round,
				g.Scores != nil)
			if err != nil {
				return err
			}
			for place, member := range g.Players {
				var score sql.Null[float64]
				if g.Scores != nil {
					score = sql.Null[float64]{V: g.Scores[place], Valid: true}
				}
				err := exec(tx,
					"INSERT INTO pairing_seats (pairing, place, member, score) VALUES (?, ?, nullif(?, ?), ?)", id,
					place, member, pairing.Bot, score)
				if err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// MarkAbsent stores that some players of a pairing did not turn up, and withdraws them from the tournament.
func (s *Store) MarkAbsent(pairingID int, memberIDs []int) error {
	return s.inTransaction(func(tx *sql.Tx) error {
		for _, id := range memberIDs {
			err := exec(tx, `UPDATE pairing_seats SET absent = 1 WHERE pairing = ?1 AND member = ?2;
				UPDATE entrants SET withdrawn = 1
				WHERE member = ?2 AND tournament = (SELECT tournament FROM pairings WHERE id = ?1)`, pairingID, id)
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// Forfeit ends a pairing without a game. The winners get a point each, and its other players get none.
func (s *Store) Forfeit(pairingID int, winnerIDs []int) error {
	scores := slices.Repeat([]float64{1}, len(winnerIDs))
	return s.inTransaction(func(tx *sql.Tx) error {
		return finishPairing(tx, Result{Pairing: pairingID, Members: winnerIDs, Scores: scores}, 0)
	})
}

// finishPairing gives the players of a result's pairing their scores, unless it is done already. The game's ID is 0 if
// there was no game. The scores go by member and not by place, because the players of Jade may have swapped seats.
func finishPairing(tx *sql.Tx, r Result, gameID int) error {
	id, err := queryValue[int](tx,
		"UPDATE pairings SET done = 1, game = nullif(?, 0) WHERE id = ? AND NOT done RETURNING id", gameID, r.Pairing)
	if err != nil || id == 0 {
		return err
	}
	if err := exec(tx, "UPDATE pairing_seats SET score = 0 WHERE pairing = ?", id); err != nil {
		return err
	}
	for i, member := range r.Members {
		err := exec(tx, "UPDATE pairing_seats SET score = ? WHERE pairing = ? AND member = ?",
			r.Scores[i], id, member)
		if err != nil {
			return err
		}
	}
	return nil
}
