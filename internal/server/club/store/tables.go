package store

import "database/sql"

// These values of [Table.GameFile] name no file.
const (
	// NoGameFile marks a table whose first game has not been written yet. No member has been told of such a table.
	NoGameFile = 0
	// UnrecordedGameFile marks a table that release 0.2.0 opened. That release did not record the file.
	UnrecordedGameFile = -1
)

// A Table is a table that is open.
type Table struct {
	ID     int // An ID is never used again.
	Number int // This is the number that the hall shows. It is free again when the table closes.
	// GameFile is the number of the file that holds the table's current game.
	GameFile int
	// RatingRequested says that the table was opened with -rated. Whether its games are rated depends on its terms.
	RatingRequested bool
	// RatingPromised says that release 0.2.0 announced the current game as rated, whatever its terms.
	RatingPromised bool
	// Closing says that the administrator has asked for the table to be closed.
	Closing bool
	// Pairing is the ID of the tournament's pairing that is played at the table, or 0.
	Pairing int
	// Tournament is the number of that pairing's tournament, or 0.
	Tournament int
}

const tableColumns = "id, number, game_file, rated, rating_promised, closing, pairing," +
	" coalesce((SELECT tournament FROM pairings WHERE pairings.id = tables.pairing), 0)"

func (t *Table) fields() []any {
	return []any{
		&t.ID,
		&t.Number,
		&t.GameFile,
		&t.RatingRequested,
		&t.RatingPromised,
		&t.Closing,
		&t.Pairing,
		&t.Tournament,
	}
}

// Tables lists the open tables, in the order of their numbers.
func (s *Store) Tables() ([]Table, error) {
	return queryRows(s.db, (*Table).fields, "SELECT "+tableColumns+" FROM tables ORDER BY number")
}

// AddTable adds a table with the RatingRequested and Pairing of wanted, a new ID, and the lowest free number.
func (s *Store) AddTable(wanted Table) (Table, error) {
	var added Table
	err := s.inTransaction(func(tx *sql.Tx) error {
		id, err := queryValue[int](tx, `UPDATE club SET last_table = 1 + max(last_table,
			(SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'tables')) RETURNING last_table`)
		if err != nil {
			return err
		}
		// The lowest free number is one more than the lowest used number (or 0) whose successor is not in use.
		added, err = queryRow(tx, (*Table).fields, `INSERT INTO tables (id, number, rated, pairing, game_file)
			SELECT ?, min(number) + 1, ?, ?, ? FROM (SELECT 0 AS number UNION SELECT number FROM tables)
			WHERE number + 1 NOT IN (SELECT number FROM tables)
			RETURNING `+tableColumns, id, wanted.RatingRequested, wanted.Pairing, NoGameFile)
		return err
	})
	return added, err
}

// ReserveGameFile returns a number for a table's next game file. It never returns the same number twice for a table.
func (s *Store) ReserveGameFile(tableID int) (int, error) {
	number, err := queryValue[int](s.db, `UPDATE tables SET last_game_file = max(last_game_file, game_file) + 1
		WHERE id = ? RETURNING last_game_file`, tableID)
	if err == nil && number == 0 {
		return 0, sql.ErrNoRows
	}
	return number, err
}

// SetCurrentGame stores a table's GameFile and RatingPromised.
func (s *Store) SetCurrentGame(t Table) error {
	return exec(s.db, "UPDATE tables SET game_file = ?, rating_promised = ? WHERE id = ?",
		t.GameFile, t.RatingPromised, t.ID)
}

// AskToClose marks a table, so that the running club closes it.
func (s *Store) AskToClose(tableID int) error {
	return exec(s.db, "UPDATE tables SET closing = 1 WHERE id = ?", tableID)
}

// DeleteTable deletes a table that has closed. If its pairing is not done, that ends with no result, unless the table
// never opened.
func (s *Store) DeleteTable(tableID int) error {
	return s.inTransaction(func(tx *sql.Tx) error {
		return exec(tx, `UPDATE pairings SET done = 1
			WHERE id = (SELECT pairing FROM tables WHERE id = ?1 AND game_file != ?2);
			DELETE FROM tables WHERE id = ?1`, tableID, NoGameFile)
	})
}
