package store

import (
	"database/sql"
	"time"

	"jadewar/table"
)

// A Board is a game of Jade by correspondence. A lookup that finds none returns the zero Board.
type Board struct {
	Number  int
	Members [2]int    // These are the IDs of the players, by seat.
	Names   [2]string // These are their names. They are not stored with the board.
	Days    int       // A player has this many days for each move.
	Over    bool
	// Challenger is the seat of the member who asked for the game.
	Challenger int
}

func (s *Store) queryBoards(where string, args ...any) ([]Board, error) {
	fields := func(b *Board) []any {
		return []any{&b.Number, &b.Members[0], &b.Members[1], &b.Names[0], &b.Names[1], &b.Days, &b.Over, &b.Challenger}
	}
	return queryRows(s.db, fields, `SELECT number, first, second, a.name, b.name, days, over, challenger
		FROM boards JOIN members AS a ON a.id = first JOIN members AS b ON b.id = second
		WHERE `+where+" ORDER BY number", args...)
}

// Board returns the board with a number.
func (s *Store) Board(number int) (Board, error) {
	boards, err := s.queryBoards("number = ?", number)
	if err != nil || len(boards) == 0 {
		return Board{}, err
	}
	return boards[0], nil
}

// OpenBoards lists all the boards whose game is not over.
func (s *Store) OpenBoards() ([]Board, error) { return s.queryBoards("NOT over") }

// OpenBoardsOf lists one member's boards whose game is not over.
func (s *Store) OpenBoardsOf(memberID int) ([]Board, error) {
	return s.queryBoards(`number IN (SELECT number FROM boards WHERE NOT over AND first = ?1
		UNION ALL SELECT number FROM boards WHERE NOT over AND second = ?1)`, memberID)
}

// LatestBoardOf returns the number of the latest board on which two members have these seats, or 0 if there is none.
func (s *Store) LatestBoardOf(memberIDs [2]int) (int, error) {
	return queryValue[int](s.db,
		"SELECT number FROM boards WHERE first = ? AND second = ? ORDER BY number DESC LIMIT 1",
		memberIDs[0], memberIDs[1])
}

// ReserveBoardNumber returns a number for a new board. It never returns the same number twice.
func (s *Store) ReserveBoardNumber() (int, error) {
	return queryValue[int](s.db, `UPDATE club
		SET last_board = max(last_board, (SELECT coalesce(max(number), 0) FROM boards)) + 1 RETURNING last_board`)
}

// AddBoard adds a board whose number has been reserved, with the deadline for its first move.
func (s *Store) AddBoard(b Board, due time.Time) error {
	return s.inTransaction(func(tx *sql.Tx) error {
		err := exec(tx, "INSERT INTO boards (number, first, second, days, challenger) VALUES (?, ?, ?, ?, ?)",
			b.Number, b.Members[0], b.Members[1], b.Days, b.Challenger)
		if err != nil {
			return err
		}
		return setDeadline(tx, b.Number, 0, due)
	})
}

// CloseBoard marks a board's game as over, without listing a result.
func (s *Store) CloseBoard(number int) error {
	return s.inTransaction(func(tx *sql.Tx) error { return closeBoard(tx, number) })
}

func closeBoard(tx *sql.Tx, number int) error {
	if err := exec(tx, "UPDATE boards SET over = 1 WHERE number = ?", number); err != nil {
		return err
	}
	return exec(tx, "DELETE FROM deadlines WHERE board = ?", number)
}

// Deadline returns the time by which a player must move when a board has a number of moves on it.
// It returns the zero time if that position has no deadline.
func (s *Store) Deadline(board, moves int) (time.Time, error) {
	due, err := queryValue[int64](s.db, "SELECT due FROM deadlines WHERE board = ? AND moves = ?", board, moves)
	if err != nil || due == 0 {
		return time.Time{}, err
	}
	return time.Unix(due, 0), nil
}

// SetDeadline sets the deadline of one position of a board.
func (s *Store) SetDeadline(board, moves int, due time.Time) error {
	return setDeadline(s.db, board, moves, due)
}

func setDeadline(q querier, board, moves int, due time.Time) error {
	return exec(q, "INSERT OR REPLACE INTO deadlines VALUES (?, ?, ?)", board, moves, due.Unix())
}

// PostponeDeadlines makes sure that no deadline of a board comes before a time.
func (s *Store) PostponeDeadlines(board int, earliest time.Time) error {
	return exec(s.db, "UPDATE deadlines SET due = max(due, ?) WHERE board = ?", earliest.Unix(), board)
}

// RecordRunning notes that the club is running and can write. If more than usualGap has passed since the last such
// note, nobody could move in that time, so every deadline is postponed by it. It returns that downtime, or 0.
func (s *Store) RecordRunning(now time.Time, usualGap time.Duration) (time.Duration, error) {
	var downtime time.Duration
	err := s.inTransaction(func(tx *sql.Tx) error {
		seconds, err := queryValue[int64](tx, "SELECT ?1 - coalesce(running_at, ?1) FROM club", now.Unix())
		if err != nil {
			return err
		}
		if gap := time.Duration(seconds) * time.Second; gap > usualGap {
			downtime = gap
			if err := exec(tx, "UPDATE deadlines SET due = due + ?", seconds); err != nil {
				return err
			}
		}
		return exec(tx, "UPDATE club SET running_at = ?", now.Unix())
	})
	return downtime, err
}

// AddMessage stores what a seat has said at a board.
func (s *Store) AddMessage(board, seat int, text string) error {
	return exec(s.db, "INSERT INTO messages VALUES (?, ?, ?)", board, seat, text)
}

// Messages returns what has been said at a board, oldest first.
func (s *Store) Messages(b Board) ([]table.Talk, error) {
	fields := func(t *table.Talk) []any { return []any{&t.Seat, &t.Text} }
	messages, err := queryRows(s.db, fields, "SELECT seat, text FROM messages WHERE board = ? ORDER BY rowid", b.Number)
	for i := range messages {
		messages[i].Name = b.Names[messages[i].Seat]
		messages[i].Done = true
	}
	return messages, err
}
