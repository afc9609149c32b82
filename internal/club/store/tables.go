package store

import "jadewar/table"

// A Table is one that is open.
type Table struct {
	ID      int // never used again, unlike its Number
	Number  int
	Rated   bool
	Closing bool // the keeper has asked for that
}

const tableColumns = "id, number, rated, closing"

func (t *Table) fields() []any { return []any{&t.ID, &t.Number, &t.Rated, &t.Closing} }

// Tables lists the open tables.
func (s *Store) Tables() ([]Table, error) {
	return all(s.db, (*Table).fields, "SELECT "+tableColumns+" FROM tables ORDER BY number")
}

// AddTable lists a table under the lowest free number.
func (s *Store) AddTable(rated bool) (Table, error) {
	return first(all(s.db, (*Table).fields, `INSERT INTO tables (number, rated)
		SELECT min(number) + 1, ? FROM (SELECT 0 AS number UNION SELECT number FROM tables) WHERE number + 1 NOT IN (SELECT number FROM tables)
		RETURNING `+tableColumns, rated))
}

// AskToClose marks a table for the club to close.
func (s *Store) AskToClose(id int) error {
	return s.exec("UPDATE tables SET closing = 1 WHERE id = ?", id)
}

// DropTable forgets a table that has closed.
func (s *Store) DropTable(id int) error { return s.exec("DELETE FROM tables WHERE id = ?", id) }

// A Board is a game by correspondence. The zero Board is none.
type Board struct {
	Number  int
	Members [2]int // by seat
	Days    int    // for each move
}

func (s *Store) boards(where string, args ...any) ([]Board, error) {
	fields := func(b *Board) []any { return []any{&b.Number, &b.Members[0], &b.Members[1], &b.Days} }
	return all(s.db, fields, "SELECT number, first, second, days FROM boards WHERE "+where+" ORDER BY number", args...)
}

// Board returns the board with a number.
func (s *Store) Board(number int) (Board, error) { return first(s.boards("number = ?", number)) }

// OpenBoards lists a member's boards that are not over, or with 0 everyone's.
func (s *Store) OpenBoards(member int) ([]Board, error) {
	return s.boards("NOT over AND ? IN (0, first, second)", member)
}

// AddBoard lists a new board.
func (s *Store) AddBoard(b Board) error {
	return s.exec("INSERT INTO boards (number, first, second, days) VALUES (?, ?, ?, ?)", b.Number, b.Members[0], b.Members[1], b.Days)
}

// AddMessage keeps what a seat has said at a board.
func (s *Store) AddMessage(board, seat int, text string) error {
	return s.exec("INSERT INTO messages VALUES (?, ?, ?)", board, seat, text)
}

// Messages returns what has been said at a board, oldest first and with no names.
func (s *Store) Messages(board int) ([]table.Talk, error) {
	fields := func(t *table.Talk) []any { return []any{&t.Seat, &t.Text, &t.Done} }
	return all(s.db, fields, "SELECT seat, text, 1 FROM messages WHERE board = ? ORDER BY rowid", board)
}
