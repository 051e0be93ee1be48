package server

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"spellcast/internal/game/match"
)

// RestoreTables opens the tables that an earlier server has left in the home directory, and logs those that it cannot.
// It skips hosted tables, and tables that another server has open.
func (s *Server) RestoreTables() {
	store := TableStore(s.config.Home)
	for _, name := range store.Names() {
		state, err := store.Read(name)
		if state.Hosted || store.IsLocked(name) {
			continue
		}
		if err != nil {
			s.reportUnrestorable(state, err)
			continue
		}
		if err := s.OpenTable(name, state); err != nil {
			s.reportUnrestorable(state, err)
		}
	}
}

// reportUnrestorable logs why a table could not be restored. It remembers the table's tokens, so that their holders are
// told of the failure and not that their seats are gone. The seats are there again once the files have been repaired.
func (s *Server) reportUnrestorable(state TableState, err error) {
	s.config.Log.Error("cannot reopen a table", "error", err)
	for _, o := range state.Seats {
		s.tables.replaceToken(nil, "", o.TokenDigest)
	}
}

// OpenTable opens a table in the given state, and saves it under a name from then on.
// If the state names a record, the duel in that record continues.
func (s *Server) OpenTable(name string, state TableState) error {
	if err := s.config.ValidateTerms(state.Terms); err != nil {
		return err
	}
	if len(state.Seats) != len(state.Terms.Seats) {
		return fmt.Errorf("the table %s lists %d players for %d seats", name, len(state.Seats), len(state.Terms.Seats))
	}
	t := newTable(s, name, state)
	if err := t.file.lock(); err != nil {
		return err
	}
	m, err := resumeMatch(s.config.recordDir(), state)
	if err != nil {
		if errors.Is(err, fs.ErrNotExist) {
			t.file.remove() // whoever has deleted the record is done with the duel
		}
		t.file.unlock()
		return err
	}
	t.match = m
	s.tables.add(t)
	t.update(func() {
		t.seating.restore(t.match)
		if t.match != nil {
			t.stream.sent = len(t.match.Entries())
			t.log.Info("duel reopened", "wizards", t.seating.names(), "turn", t.match.Turn())
		}
	})
	return nil
}

// resumeMatch continues the duel in the record that a table's state names. It returns nil if the state names no record.
func resumeMatch(recordDir string, state TableState) (*match.Match, error) {
	if state.Record == "" {
		return nil, nil
	}
	m, err := match.Resume(filepath.Join(recordDir, filepath.Base(state.Record)))
	if err != nil {
		return nil, err
	}
	if len(m.Record().Header().Seats) != len(state.Seats) {
		m.Record().Close()
		return nil, fmt.Errorf("%s is not the record of that table", m.Record().Path())
	}
	return m, nil
}
