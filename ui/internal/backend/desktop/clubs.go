package desktop

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"sync"
	"time"

	"spellcast/internal/local"
	"spellcast/internal/net/clubclient"
	"spellcast/internal/sys/filestore"
	"spellcast/internal/sys/storage"
	"spellcast/ui/internal/backend"
)

const maxRememberedClubs = 16

// clubsFile is the contents of the file that [local.ClubsFileName] names.
type clubsFile struct {
	Clubs []backend.RememberedClub `json:"clubs"`
}

// clubStore implements [backend.Clubs].
type clubStore struct {
	store   filestore.Store[clubsFile]
	backlog storage.Backlog

	// mu guards unsaved, which holds the changes that have yet to reach the file, the oldest first.
	mu      sync.Mutex
	unsaved []func(*clubsFile)
}

func (*clubStore) DialClub(ctx context.Context, url string) (*clubclient.Client, error) {
	return clubclient.Dial(ctx, url)
}

func (*clubStore) PageClub() string { return "" }

func (s *clubStore) RememberedClubs() ([]backend.RememberedClub, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	contents, err := s.read()
	return contents.Clubs, err
}

func (s *clubStore) RememberClub(club backend.RememberedClub) error {
	return s.update(func(contents *clubsFile) {
		others := slices.DeleteFunc(contents.Clubs, func(c backend.RememberedClub) bool { return c.URL == club.URL })
		contents.Clubs = slices.Insert(others[:min(len(others), maxRememberedClubs-1)], 0, club)
	})
}

func (s *clubStore) ForgetSession(session string) error {
	return s.update(func(contents *clubsFile) {
		for i, club := range contents.Clubs {
			if club.Session == session {
				contents.Clubs[i].Session = ""
			}
		}
	})
}

func (s *clubStore) RememberResultsUntil(session string, until time.Time) error {
	return s.update(func(contents *clubsFile) {
		for i, club := range contents.Clubs {
			if club.Session == session && club.ResultsUntil.Before(until) {
				contents.Clubs[i].ResultsUntil = until
			}
		}
	})
}

// read returns the file's contents with the unsaved changes. If the file cannot be read, it returns those changes
// alone, and the error. The caller must hold mu.
func (s *clubStore) read() (clubsFile, error) {
	contents, err := s.store.Read(local.ClubsFileName)
	if err != nil {
		contents = clubsFile{}
	}
	for _, change := range s.unsaved {
		change(&contents)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return contents, nil
	}
	return contents, err
}

// update applies a change to the file. If that fails, the backlog tries again.
func (s *clubStore) update(change func(*clubsFile)) error {
	s.mu.Lock()
	s.unsaved = append(s.unsaved, change)
	s.mu.Unlock()
	path := s.store.Path(local.ClubsFileName)
	switch err := s.backlog.Write(path, s.save); {
	case err == nil || errors.Is(err, filestore.ErrLocked): // Another window holds the lock only while it writes.
		return nil
	case storage.IsUnreadable(err):
		return err
	default:
		return fmt.Errorf("%s cannot be saved: %w", path, err)
	}
}

// save reads and writes the file under its lock, so that no other window's change is lost.
func (s *clubStore) save() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	file, err := s.store.Lock(local.ClubsFileName)
	if err != nil {
		return err
	}
	defer file.Unlock()
	contents, err := s.read()
	if err != nil {
		return err
	}
	if err := file.Write(contents); err != nil {
		return err
	}
	s.unsaved = nil
	return nil
}

// flushClubs makes a last attempt to write the changes that are still unsaved.
func (s *clubStore) flushClubs() error { return s.backlog.Close() }
