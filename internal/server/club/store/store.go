// Package store is a club's SQLite database. It holds the members, their ratings, and the identity of every table,
// correspondence board and finished game. The moves themselves are in game files.
//
// No other package uses SQL. Several programs may have the database open at once, which is how an administrator's
// commands reach a running club. Start reading at [Open], and at the schema in the migrations folder.
package store

import (
	"database/sql"
	"embed"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	_ "modernc.org/sqlite" // This registers the driver.

	"jadewar/internal/base/disk"
)

//go:embed migrations/*.sql
var migrations embed.FS

// migrationCode holds the Go code that must run after a migration's script, by the version that the script creates.
var migrationCode = map[int]func(*sql.Tx) error{2: recomputeSkeletons}

const maxConnections = 4

// A Store is an open database. Its methods may be called from any goroutine.
type Store struct{ db *sql.DB }

// Open opens the database at path, and creates or migrates it if necessary.
// A database from a newer version of jadewar is refused and left unchanged.
func Open(path string) (*Store, error) {
	s, err := OpenUnmigrated(path)
	if err != nil {
		return nil, err
	}
	if err := s.Migrate(); err != nil {
		s.Close()
		return nil, disk.WithPath(path, err)
	}
	return s, nil
}

// OpenUnmigrated opens a database without changing it. Until [Store.Migrate] is called, it can only be copied.
func OpenUnmigrated(path string) (*Store, error) {
	// SQLite would create a file that everyone can read, but the file holds the club's join code.
	file, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, disk.PrivateFile)
	if err != nil {
		return nil, disk.WithPath(path, err)
	}
	_ = file.Close()
	db, err := sql.Open("sqlite", dataSourceName(path))
	if err != nil {
		return nil, disk.WithPath(path, err)
	}
	db.SetMaxOpenConns(maxConnections)
	db.SetMaxIdleConns(maxConnections)
	return &Store{db}, nil
}

// dataSourceName returns the URI with which SQLite opens a path.
func dataSourceName(path string) string {
	const options = "?_txlock=immediate" +
		"&_pragma=busy_timeout(10000)&_pragma=synchronous(FULL)&_pragma=foreign_keys(ON)"
	escaped := (&url.URL{Path: filepath.ToSlash(path)}).EscapedPath()
	if strings.HasPrefix(escaped, "/") {
		// Without this empty host, SQLite takes the server in a Windows path such as //server/share for the host.
		escaped = "//" + escaped
	}
	return "file:" + escaped + options
}

// Close closes the database.
func (s *Store) Close() { _ = s.db.Close() }

// Migrate runs the numbered migrations that the database has not had yet. SQLite's user_version counts them.
func (s *Store) Migrate() error {
	scripts, err := fs.Glob(migrations, "migrations/*.sql")
	if err != nil {
		return err
	}
	version, err := queryValue[int](s.db, "PRAGMA user_version")
	if err != nil {
		return err
	}
	if version > len(scripts) {
		return fmt.Errorf("this database has version %d, and this jadewar reads up to version %d: use a newer jadewar",
			version, len(scripts))
	}
	if err := exec(s.db, "PRAGMA journal_mode = WAL"); err != nil {
		return err
	}
	if version == len(scripts) {
		return nil
	}
	return s.inTransaction(func(tx *sql.Tx) error {
		// Another program may have migrated the database since its version was read.
		version, err := queryValue[int](tx, "PRAGMA user_version")
		if err != nil {
			return err
		}
		for ; version < len(scripts); version++ {
			if err := runMigration(tx, scripts[version], version+1); err != nil {
				return err
			}
		}
		return nil
	})
}

func runMigration(tx *sql.Tx, scriptName string, newVersion int) error {
	script, err := migrations.ReadFile(scriptName)
	if err != nil {
		return err
	}
	if err := exec(tx, fmt.Sprintf("%s; PRAGMA user_version = %d", script, newVersion)); err != nil {
		return err
	}
	if code := migrationCode[newVersion]; code != nil {
		return code(tx)
	}
	return nil
}

// CopyTo writes a consistent snapshot of the database to a new file.
func (s *Store) CopyTo(path string) error {
	if err := exec(s.db, "VACUUM INTO ?", path); err != nil {
		return disk.WithPath(path, err)
	}
	return os.Chmod(path, disk.PrivateFile)
}

// Settings are what a club needs to start again with the same name, join code and addresses.
// They are all empty until the club has been started for the first time.
type Settings struct{ Name, ID, Code, Listen, SSH string }

// Settings returns the club's settings.
func (s *Store) Settings() (Settings, error) {
	fields := func(c *Settings) []any { return []any{&c.Name, &c.ID, &c.Code, &c.Listen, &c.SSH} }
	return queryRow(s.db, fields, "SELECT name, id, code, listen, ssh FROM club")
}

// SetSettings replaces the club's settings.
func (s *Store) SetSettings(c Settings) error {
	return exec(s.db, "UPDATE club SET name = ?, id = ?, code = ?, listen = ?, ssh = ?",
		c.Name, c.ID, c.Code, c.Listen, c.SSH)
}

// ReserveUpTo makes sure that no new member, table or board gets a number as low as these.
func (s *Store) ReserveUpTo(memberID, tableID, boardNumber int) error {
	return exec(s.db, `UPDATE club SET
		last_member = max(last_member, ?), last_table = max(last_table, ?), last_board = max(last_board, ?)`,
		memberID, tableID, boardNumber)
}
