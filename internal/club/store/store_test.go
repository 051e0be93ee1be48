package store

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func openForTest(t *testing.T, dir string) *Store {
	t.Helper()
	s, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func TestAFailedWriteChangesNothing(t *testing.T) {
	s := openForTest(t, filepath.Join(t.TempDir(), "my club? #1 100%"))
	errLate := errors.New("a late failure")
	var id MemberID
	err := s.Write(func(q Queries) (err error) {
		id, err = q.AddMember(Guest, "", "", time.Now())
		return errors.Join(err, errLate)
	})
	if _, readErr := s.Member(id); !errors.Is(err, errLate) || !errors.Is(readErr, ErrNotFound) || s.IsFailing() {
		t.Errorf("the write gives %v, and reading gives %v", err, readErr)
	}
	if _, err := s.AddMember(Guest, "", "", time.Now()); err == nil {
		t.Error("a write outside a transaction is accepted")
	}
}

func TestEveryCommitIsSynced(t *testing.T) {
	const full = 2
	s := openForTest(t, t.TempDir())
	if level, err := queryOne(s.writerQueries, oneColumn[int], "PRAGMA synchronous"); level != full {
		t.Errorf("synchronous is %d, %v", level, err)
	}
}

func TestANewerOrForeignDatabaseIsRefusedAndLeftAlone(t *testing.T) {
	newer := t.TempDir()
	s := openForTest(t, newer)
	err := s.writerQueries.exec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)`)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := Open(newer); err == nil || !strings.Contains(err.Error(), "newer") {
		t.Errorf("a newer database gives %v", err)
	}

	path := filepath.Join(t.TempDir(), FileName)
	text := strings.Repeat("This is no database.\n", 100)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err = Open(filepath.Dir(path))
	if kept, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), path) || string(kept) != text {
		t.Errorf("a text file gives %v", err)
	}
}
