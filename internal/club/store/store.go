// Package store is a club's database: its members, their ratings, and the lists of its tables, boards and games.
// No other package knows SQL. Several programs may have it open at once, which is how a keeper's commands reach a running club.
package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"

	_ "modernc.org/sqlite" // the driver

	"jadewar/internal/base/disk"
)

//go:embed migrations/*.sql
var migrations embed.FS

// A Store is an open database. Its methods may be called from any goroutine.
type Store struct{ db *sql.DB }

// Open opens the database at path, which it makes or brings up to date. A newer one is refused untouched.
func Open(path string) (*Store, error) {
	// SQLite would make the file readable to all, and it holds the club's code.
	file, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, disk.PrivateFile)
	if err != nil {
		return nil, disk.Named(path, err)
	}
	_ = file.Close()
	const options = "?_txlock=immediate&_pragma=busy_timeout(10000)&_pragma=synchronous(FULL)&_pragma=foreign_keys(ON)"
	db, err := sql.Open("sqlite", "file:"+(&url.URL{Path: filepath.ToSlash(path)}).EscapedPath()+options)
	if err != nil {
		return nil, disk.Named(path, err)
	}
	db.SetMaxOpenConns(4)
	db.SetMaxIdleConns(4)
	s := &Store{db}
	if err := s.migrate(); err != nil {
		s.Close()
		return nil, disk.Named(path, err)
	}
	return s, nil
}

// Close closes the database.
func (s *Store) Close() { _ = s.db.Close() }

// migrate runs the numbered migrations that the database has not had. Its user_version counts those that it has.
func (s *Store) migrate() error {
	names, _ := fs.Glob(migrations, "migrations/*.sql")
	version, err := one[int](s.db, "PRAGMA user_version")
	switch {
	case err != nil:
		return err
	case version > len(names):
		return fmt.Errorf("this database has version %d, and this jadewar reads up to version %d: use a newer jadewar", version, len(names))
	}
	if _, err := s.db.Exec("PRAGMA journal_mode = WAL"); err != nil || version == len(names) {
		return err
	}
	return s.change(func(tx *sql.Tx) error {
		// Another program may have got there first.
		version, err := one[int](tx, "PRAGMA user_version")
		for ; err == nil && version < len(names); version++ {
			script, _ := migrations.ReadFile(names[version])
			_, err = tx.Exec(fmt.Sprintf("%s; PRAGMA user_version = %d", script, version+1))
		}
		return err
	})
}

// change runs do in a transaction.
func (s *Store) change(do func(*sql.Tx) error) error {
	tx, err := s.db.BeginTx(context.Background(), nil)
	if err != nil {
		return err
	}
	if err := do(tx); err != nil {
		_ = tx.Rollback()
		return err
	}
	return tx.Commit()
}

// A querier is the database, or a transaction in it.
type querier interface {
	Query(query string, args ...any) (*sql.Rows, error)
}

// all returns a query's rows. fields gives where in a value each column goes.
func all[T any](q querier, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := q.Query(query, args...)
	if err != nil {
		return nil, err
	}
	values := []T{}
	for err == nil && rows.Next() {
		values = append(values, *new(T))
		err = rows.Scan(fields(&values[len(values)-1])...)
	}
	return values, errors.Join(err, rows.Err(), rows.Close())
}

// first returns the first of a query's rows, or the zero value.
func first[T any](values []T, err error) (value T, _ error) {
	if err == nil && len(values) > 0 {
		value = values[0]
	}
	return value, err
}

// one returns the single value that a query gives, or the zero value.
func one[T int | string](q querier, query string, args ...any) (T, error) {
	return first(all(q, func(value *T) []any { return []any{value} }, query, args...))
}

func (s *Store) exec(query string, args ...any) error {
	_, err := s.db.Exec(query, args...)
	return err
}

// CopyTo writes the database, as it stands at one moment, to a new file.
func (s *Store) CopyTo(path string) error {
	if err := s.exec("VACUUM INTO ?", path); err != nil {
		return disk.Named(path, err)
	}
	return os.Chmod(path, disk.PrivateFile)
}

// Settings are what a club needs to come back as itself. They are all empty until it has first been started.
type Settings struct{ Name, ID, Code, Listen, SSH string }

// Settings returns the club's.
func (s *Store) Settings() (Settings, error) {
	fields := func(c *Settings) []any { return []any{&c.Name, &c.ID, &c.Code, &c.Listen, &c.SSH} }
	return first(all(s.db, fields, "SELECT name, id, code, listen, ssh FROM club"))
}

// SetSettings replaces the club's.
func (s *Store) SetSettings(c Settings) error {
	return s.exec("UPDATE club SET name = ?, id = ?, code = ?, listen = ?, ssh = ?", c.Name, c.ID, c.Code, c.Listen, c.SSH)
}
