package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync"
	"time"
)

// ErrNotFound is the error of a query for one thing that does not exist.
var ErrNotFound = errors.New("not found")

// Queries has a method for each thing that the club reads or writes. It keeps its statements prepared, since preparing
// a small query takes longer than running it.
type Queries struct {
	preparer preparer
	// statements maps the text of a query to its *sql.Stmt.
	statements *sync.Map
}

// A preparer is a pool of connections, or one connection.
type preparer interface {
	PrepareContext(ctx context.Context, query string) (*sql.Stmt, error)
}

func newQueries(p preparer) Queries { return Queries{preparer: p, statements: &sync.Map{}} }

func (q Queries) prepare(query string) (*sql.Stmt, error) {
	if known, ok := q.statements.Load(query); ok {
		return known.(*sql.Stmt), nil
	}
	statement, err := q.preparer.PrepareContext(context.Background(), query)
	if err != nil {
		return nil, err
	}
	if known, wasKnown := q.statements.LoadOrStore(query, statement); wasKnown {
		return known.(*sql.Stmt), statement.Close()
	}
	return statement, nil
}

func (q Queries) closeStatements() {
	for _, statement := range q.statements.Range {
		_ = statement.(*sql.Stmt).Close() // A statement holds nothing that could be lost.
	}
}

// exec runs a statement that returns no rows.
func (q Queries) exec(query string, args ...any) error {
	statement, err := q.prepare(query)
	if err != nil {
		return err
	}
	_, err = statement.Exec(args...)
	return err
}

// queryAll runs a query, and returns a value for each row. The function columns returns pointers into a value, in the
// order of the query's columns.
func queryAll[T any](q Queries, columns func(*T) []any, query string, args ...any) ([]T, error) {
	statement, err := q.prepare(query)
	if err != nil {
		return nil, err
	}
	rows, err := statement.Query(args...)
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }()
	var values []T
	for rows.Next() {
		var value T
		if err := rows.Scan(columns(&value)...); err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, rows.Err()
}

// queryOne is like queryAll, but returns only the first value, or ErrNotFound.
func queryOne[T any](q Queries, columns func(*T) []any, query string, args ...any) (T, error) {
	values, err := queryAll(q, columns, query, args...)
	if err == nil && len(values) > 0 {
		return values[0], nil
	}
	var zero T
	if err != nil {
		return zero, err
	}
	return zero, ErrNotFound
}

// oneColumn is the columns function for a query that has a single column.
func oneColumn[T any](value *T) []any { return []any{value} }

// timeColumn scans milliseconds since 1970 into a time. NULL leaves the time as it is.
type timeColumn struct{ time *time.Time }

// Scan implements [sql.Scanner].
func (c timeColumn) Scan(source any) error {
	switch milliseconds := source.(type) {
	case int64:
		*c.time = time.UnixMilli(milliseconds)
	case nil:
	default:
		return fmt.Errorf("a time is stored as %T", source)
	}
	return nil
}
