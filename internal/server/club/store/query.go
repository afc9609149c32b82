package store

import (
	"context"
	"database/sql"
	"errors"
)

// A querier is the database, or a transaction in it.
type querier interface {
	Query(query string, args ...any) (*sql.Rows, error)
	Exec(query string, args ...any) (sql.Result, error)
}

// inTransaction runs change in a transaction, which it commits unless change returns an error.
func (s *Store) inTransaction(change func(*sql.Tx) error) error {
	tx, err := s.db.BeginTx(context.Background(), nil)
	if err != nil {
		return err
	}
	if err := change(tx); err != nil {
		_ = tx.Rollback()
		return err
	}
	return tx.Commit()
}

func exec(q querier, query string, args ...any) error {
	_, err := q.Exec(query, args...)
	return err
}

// queryRows returns every row of a query. The fields function returns a pointer to the destination of each column.
func queryRows[T any](q querier, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := q.Query(query, args...)
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }()
	values := []T{}
	for rows.Next() {
		var value T
		if err := rows.Scan(fields(&value)...); err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, errors.Join(rows.Err(), rows.Close())
}

// queryRow returns the first row of a query, or the zero value if there is no row.
func queryRow[T any](q querier, fields func(*T) []any, query string, args ...any) (T, error) {
	values, err := queryRows(q, fields, query, args...)
	if err != nil || len(values) == 0 {
		var zero T
		return zero, err
	}
	return values[0], nil
}

// queryValue returns the result of a query with one column, or the zero value if there is no row.
func queryValue[T int | int64 | string](q querier, query string, args ...any) (T, error) {
	return queryRow(q, func(value *T) []any { return []any{value} }, query, args...)
}

// queryValues returns every result of a query with one column.
func queryValues[T int | string](q querier, query string, args ...any) ([]T, error) {
	return queryRows(q, func(value *T) []any { return []any{value} }, query, args...)
}
