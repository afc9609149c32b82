package store

import (
	"cmp"
	"database/sql"
	"math"
	"time"

	"jadewar/internal/server/club/rating"
	"jadewar/internal/server/hall"
)

// gamesPerPage is how many finished games are listed at once.
const gamesPerPage = 100

// A Result describes a game that has just finished.
type Result struct {
	File    string // This path has slashes, and is relative to the club's directory.
	Game    string // This is "jade" or "war".
	Moves   int
	Rated   bool
	Board   int       // This is the number of the correspondence board, or 0 for a game at a table.
	Pairing int       // This is the ID of the tournament's pairing, or 0.
	Members []int     // These are the IDs of the players in seat order, so the two sides alternate.
	Scores  []float64 // These are in the same order: 1 for a win, 0.5 for a draw and 0 for a loss.
}

// AddResult lists a finished game, updates the ratings, and returns the game as it is listed.
// If the game's file is listed already, it changes nothing and returns nil. So a game is never rated twice.
func (s *Store) AddResult(r Result) (*hall.Game, error) {
	var listed []hall.Game
	err := s.inTransaction(func(tx *sql.Tx) error {
		// For a game at a table the number is 0, which matches no board.
		if err := closeBoard(tx, r.Board); err != nil {
			return err
		}
		// If the file is listed already, no row is inserted and id is 0.
		id, err := queryValue[int](tx, `INSERT INTO games (file, name, ended, moves, rated) VALUES (?, ?, ?, ?, ?)
			ON CONFLICT DO NOTHING RETURNING id`, r.File, r.Game, time.Now().Unix(), r.Moves, r.Rated)
		if err != nil || id == 0 {
			return err
		}
		if err := addScores(tx, id, r); err != nil {
			return err
		}
		if err := finishPairing(tx, r, id); err != nil {
			return err
		}
		listed, err = queryGames(tx, "SELECT ?", id)
		return err
	})
	if err != nil || len(listed) == 0 {
		return nil, err
	}
	return &listed[0], nil
}

func addScores(tx *sql.Tx, gameID int, r Result) error {
	var before, after map[int]rating.Skill
	if r.Rated {
		var err error
		before, after, err = updateSkills(tx, r)
		if err != nil {
			return err
		}
	}
	// In an unrated game both maps are nil, so the change is 0, and the rating is stored as NULL.
	for place, member := range r.Members {
		newRating := sql.Null[int]{V: after[member].Rating(), Valid: r.Rated}
		change := after[member].Rating() - before[member].Rating()
		err := exec(tx, "INSERT INTO scores VALUES (?, ?, ?, ?, ?, ?)",
			gameID, place, member, r.Scores[place], newRating, change)
		if err != nil {
			return err
		}
	}
	return nil
}

// queryGames returns the games whose IDs a subquery selects, the latest first. It leaves out voided games.
func queryGames(q querier, subquery string, args ...any) ([]hall.Game, error) {
	type row struct {
		game  hall.Game
		ended int64
		score hall.Score
	}
	fields := func(r *row) []any {
		return []any{
			&r.game.Number, &r.game.Name, &r.ended, &r.game.Moves, &r.game.Rated, &r.game.Tournament, &r.game.Round,
			&r.score.Name, &r.score.Score, &r.score.Change,
		}
	}
	rows, err := queryRows(q, fields, `SELECT games.id, games.name, ended, moves, rated,
		coalesce(tournament, 0), coalesce(round, 0), members.name, score, change
		FROM games JOIN scores ON scores.game = games.id JOIN members ON member = members.id
		LEFT JOIN pairings ON pairings.game = games.id
		WHERE games.id IN (`+subquery+`) AND NOT voided ORDER BY games.id DESC, place`, args...)
	// There is one row for each player of each game, and a game's rows are next to each other.
	games := []hall.Game{}
	for _, r := range rows {
		if len(games) == 0 || games[len(games)-1].Number != r.game.Number {
			r.game.Ended = time.Unix(r.ended, 0)
			games = append(games, r.game)
		}
		last := &games[len(games)-1]
		last.Players = append(last.Players, r.score)
	}
	return games, err
}

// Games lists one page of the finished games whose number is less than before. With 0 it lists the latest page.
func (s *Store) Games(before int) ([]hall.Game, error) {
	return queryGames(s.db, "SELECT id FROM games WHERE id < ? AND NOT voided ORDER BY id DESC LIMIT ?",
		cmp.Or(before, math.MaxInt), gamesPerPage)
}

// AllGames lists every finished game of a tournament, the latest first. With 0 it lists all the club's games.
func (s *Store) AllGames(tournament int) ([]hall.Game, error) {
	if tournament == 0 {
		return queryGames(s.db, "SELECT id FROM games")
	}
	return queryGames(s.db, "SELECT game FROM pairings WHERE tournament = ?", tournament)
}

// A GameFile is the file of a finished game, with the facts that the file must agree with.
type GameFile struct {
	Path  string // This path has slashes, and is relative to the club's directory.
	Game  string
	Moves int
}

func (f *GameFile) fields() []any { return []any{&f.Path, &f.Game, &f.Moves} }

// GameFile returns the file of the finished game with a number, or the zero GameFile if there is no such game.
func (s *Store) GameFile(number int) (GameFile, error) {
	return queryRow(s.db, (*GameFile).fields, "SELECT file, name, moves FROM games WHERE id = ?", number)
}

// GameFiles lists the files of all the finished games.
func (s *Store) GameFiles() ([]GameFile, error) {
	return queryRows(s.db, (*GameFile).fields, "SELECT file, name, moves FROM games")
}

// IsListed reports whether a path is that of a finished game.
func (s *Store) IsListed(path string) (bool, error) {
	id, err := queryValue[int](s.db, "SELECT id FROM games WHERE file = ?", path)
	return id != 0, err
}
