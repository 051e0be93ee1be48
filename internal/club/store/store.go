// Package store keeps a club's data in one SQLite file. It holds all of the club's SQL, and none of its rules.
//
// A [Store] reads through its embedded [Queries], on several connections at once. It writes on one connection, in the
// transactions of [Store.Write], each of which is synced to the disk before it returns.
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
	"strings"
	"sync"
	"sync/atomic"

	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"
)

// FileName is the name of the database in a club's data folder.
const FileName = "club.db"

// maxReaders is how many queries may read at once.
const maxReaders = 4

//go:embed migrations/*.sql
var migrationFiles embed.FS

// A Store is an open database. Its methods are safe for concurrent use, and other processes may have the same file
// open. Its own Queries can only read.
type Store struct {
	Queries
	readers *sql.DB
	writers *sql.DB

	// isFailing is true if the database has refused the latest transaction that reached it.
	isFailing atomic.Bool

	// writeMu guards writer and writerQueries.
	writeMu       sync.Mutex
	writer        *sql.Conn
	writerQueries Queries
}

// Open opens the database in a data folder, and brings its schema up to date. It creates both if they do not exist.
func Open(dir string) (*Store, error) {
	path := filepath.Join(dir, FileName)
	s, err := open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot open %s: %w", path, err)
	}
	return s, nil
}

func open(path string) (*Store, error) {
	if err := createPrivately(path); err != nil {
		return nil, err
	}
	writers, err := openPool(path, "journal_mode(WAL)", "synchronous(FULL)", "fullfsync(1)", "foreign_keys(1)",
		"secure_delete(FAST)", "cache_size(-16000)", "journal_size_limit(67108864)")
	if err != nil {
		return nil, err
	}
	s := &Store{writers: writers}
	if err := s.connect(path); err != nil {
		return nil, errors.Join(err, writers.Close())
	}
	return s, nil
}

// connect migrates the database, and then opens the connections for queries.
func (s *Store) connect(path string) error {
	if err := migrate(s.writers); err != nil {
		return err
	}
	var err error
	if s.readers, err = openPool(path, "query_only(1)"); err != nil {
		return err
	}
	s.readers.SetMaxOpenConns(maxReaders)
	s.readers.SetMaxIdleConns(maxReaders)
	s.Queries = newQueries(s.readers)
	if s.writer, err = s.writers.Conn(context.Background()); err != nil {
		return err
	}
	s.writerQueries = newQueries(s.writer)
	return s.writer.Raw(keepWALFiles)
}

// keepWALFiles has a connection leave the write-ahead log's files in place if it is the last to close. SQLite cannot
// even read without the log's index, and on a full disk there would be no room for a new one. Because the connection
// has a journal_size_limit, it leaves the log itself empty.
func keepWALFiles(driverConn any) error {
	_, err := driverConn.(sqlite.FileControl).FileControlPersistWAL("main", 1)
	return err
}

// createPrivately creates an empty file that only its owner can read, unless the file exists. SQLite gives its other
// files the same permissions.
func createPrivately(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	// Closing any descriptor of an existing database would drop the locks that this process has on it.
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return file.Close()
}

// openPool returns a pool of connections to an existing file, each of which begins with the pragmas.
func openPool(path string, pragmas ...string) (*sql.DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	query := url.Values{"mode": {"rw"}, "_busy_timeout": {"10000"}, "_pragma": pragmas}
	// A path on Windows begins with its drive, and a URL's path must begin with a slash.
	urlPath := "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")
	uri := url.URL{Scheme: "file", Path: urlPath, RawQuery: query.Encode()}
	return sql.Open("sqlite", uri.String())
}

// migrate applies the migrations that the database lacks. It refuses a database from a later version.
func migrate(db *sql.DB) error {
	files, _ := fs.Sub(migrationFiles, "migrations") // The name is valid.
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, files)
	if err != nil {
		return err
	}
	current, latest, err := provider.GetVersions(context.Background())
	if err != nil {
		return err
	}
	if current > latest {
		return fmt.Errorf("a newer spellcast-club has given it schema %d, and this one knows only %d", current, latest)
	}
	_, err = provider.Up(context.Background())
	return err
}

// Write runs change in a transaction. If change or the commit fails, nothing has changed. Within change, only its own
// Queries see what it has written.
func (s *Store) Write(change func(Queries) error) error {
	s.writeMu.Lock()
	defer s.writeMu.Unlock()
	err := transact(s.writerQueries, change)
	if _, isOwn := errors.AsType[*sqlite.Error](err); isOwn || err == nil {
		s.isFailing.Store(isOwn)
	}
	return err
}

// IsFailing reports whether the latest write has failed for a reason in the database, such as a full disk.
func (s *Store) IsFailing() bool { return s.isFailing.Load() }

func transact(q Queries, change func(Queries) error) error {
	if err := q.exec("BEGIN IMMEDIATE"); err != nil {
		return err
	}
	err := change(q)
	if err == nil {
		err = q.exec("COMMIT")
	}
	if err != nil {
		_ = q.exec("ROLLBACK") // After some errors, such as a full disk, SQLite has rolled back already.
	}
	return err
}

// Close closes the database.
func (s *Store) Close() error {
	s.writeMu.Lock()
	defer s.writeMu.Unlock()
	s.writerQueries.closeStatements()
	return errors.Join(s.readers.Close(), s.writer.Close(), s.writers.Close())
}
