package server

import "errors"

// RestoreTables puts in the lobby the tables that an earlier server has left in the home directory, and logs those that
// it cannot. It skips hosted tables, and tables that another server has open. A paused table is not loaded until
// somebody comes to it.
func (s *Server) RestoreTables() {
	store := TableStore(s.config.Home)
	for _, name := range store.Names() {
		state, err := store.Read(name)
		if state.Hosted || store.IsLocked(name) {
			continue
		}
		if err == nil {
			err = s.validateState(name, state)
		}
		if err != nil {
			s.reportUnrestorable(state, err)
			continue
		}
		s.restoreTable(name, state)
	}
	if count := s.tables.count(); count > 0 {
		s.config.Log.Info("tables restored", "count", count)
	}
}

// restoreTable registers a saved table and its tokens, and loads the table unless it is paused.
func (s *Server) restoreTable(name string, state TableState) {
	t := newTable(s, name, state)
	t.unloaded = true
	s.tables.add(t)
	for _, o := range state.Seats {
		s.tables.replaceToken(t, "", o.TokenDigest)
	}
	if listAsPaused(t) {
		return
	}
	if err := t.open(func() {}); err != nil && !errors.Is(err, errTableClosed) {
		dropUnloadable(t)
	}
}

// reportUnrestorable logs why a table could not be restored, and remembers its tokens.
func (s *Server) reportUnrestorable(state TableState, err error) {
	s.config.Log.Error("cannot reopen a table", "error", err)
	s.rememberUnrestorable(state)
}

// rememberUnrestorable keeps the tokens of a table that is not in the lobby, so that their holders are told of the
// failure and not that their seats are gone. Once the files have been repaired, the next server has the seats again.
func (s *Server) rememberUnrestorable(state TableState) {
	for _, o := range state.Seats {
		s.tables.replaceToken(nil, "", o.TokenDigest)
	}
}

// dropUnloadable takes a table that cannot be loaded out of the lobby, and leaves its files alone.
// It locks the mutex itself, so it must be called outside update.
func dropUnloadable(t *table) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.unloaded && !t.closed {
		t.stop()
		t.server.rememberUnrestorable(t.file.state)
	}
}

// OpenTable opens a table in the given state, and saves it under a name from then on. If the state names a record, the
// duel in that record continues. It must be called before the server has any client.
func (s *Server) OpenTable(name string, state TableState) error {
	if err := s.validateState(name, state); err != nil {
		return err
	}
	t := newTable(s, name, state)
	if err := t.file.lock(); err != nil {
		return err
	}
	s.tables.add(t)
	t.mu.Lock()
	defer t.mu.Unlock()
	if err := continueFrom(t, state); err != nil {
		t.file.releaseAfter(err)
		t.stop()
		return err
	}
	t.settle()
	return nil
}

// validateState returns an error if the server cannot hold a table in that state.
func (s *Server) validateState(name string, state TableState) error {
	if err := s.config.ValidateTerms(state.Terms); err != nil {
		return err
	}
	return state.checkSeatCount(name, len(state.Terms.Seats))
}
