package server

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/match"
	"spellcast/internal/game/record"
	"spellcast/internal/sys/filestore"
)

// errCannotLoad is what a client is told of a table whose files cannot be read. Only the log names the files.
var errCannotLoad = errors.New("the server could not reopen that duel; its log says why")

// canUnload reports whether the table is paused, has no client, and could be loaded again from its files.
// A hosted table stays loaded, because its lock shows its windows that the server is running.
// Like the other functions in this file, it needs the table's mutex unless it says otherwise.
func canUnload(t *table) bool {
	isSaved := t.file.exists() && t.file.isUpToDate() && t.saveWarning == ""
	return t.isPaused() && len(t.seating.spectators) == 0 && isSaved && !t.file.state.Hosted
}

// unloadTable lets go of a paused table's duel, its chat and its open files. The table keeps its seats, their tokens
// and its place in the lobby. Without the lock on its file, another server may play on at the table meanwhile.
func unloadTable(t *table) {
	t.match.Record().Close()
	t.match = nil
	t.chat = chatRoom{}
	t.file.unlock()
	t.unloaded = true
}

// open is update for a table that may be unloaded, which it loads first. It returns errTableClosed if the table has
// closed, or else the reason why it cannot be loaded. It locks the mutex itself, so it must be called outside update.
func (t *table) open(edit func()) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.closed {
		return errTableClosed
	}
	if t.unloaded {
		if err := loadTable(t); err != nil {
			return handleLoadError(t, err)
		}
	}
	edit()
	t.settle()
	return nil
}

// handleLoadError logs why the table could not be loaded, and returns the error to tell a client. The table stays in
// the lobby, and opens once its files have been repaired. But whoever has deleted a file is done with the duel.
func handleLoadError(t *table, err error) error {
	t.log.Error("cannot reopen a table", "error", err)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		t.stop()
		return errTableClosed
	case errors.Is(err, filestore.ErrLocked):
		return errors.New("another server has that duel open")
	default:
		return errCannotLoad
	}
}

// loadTable locks an unloaded table's file, and continues its duel from what the disk holds.
func loadTable(t *table) error {
	if err := t.file.lock(); err != nil {
		return err
	}
	state, err := TableStore(t.file.home).Read(t.file.name)
	if err == nil {
		err = continueFrom(t, state)
	}
	if err != nil {
		t.file.releaseAfter(err)
		return err
	}
	t.file.markSaved()
	return nil
}

// continueFrom gives the table the players and the duel that a state names, and its saved chat. The table's file must
// be locked. If there is an error, the table is unchanged.
func continueFrom(t *table, state TableState) error {
	if err := state.checkSeatCount(t.file.name, len(t.seating.seats)); err != nil {
		return err
	}
	if !slices.Equal(state.Terms.Seats, t.terms.Seats) {
		return fmt.Errorf("another server has changed the seats of %s, so restart this one", t.file.name)
	}
	m, err := resumeMatch(t.server.config.recordDir(), state)
	if err != nil {
		return err
	}
	for i, s := range t.seating.seats {
		if !s.isBot() && s.occupant != state.Seats[i] {
			t.seating.assign(s, state.Seats[i])
		}
	}
	if m != nil && (state.Record != t.file.state.Record || len(m.Entries()) != t.stream.sent) {
		t.stream = newStream(len(m.Entries()))
	}
	t.file.state = state
	t.match = m
	t.unloaded = false
	t.chat = t.file.chat.load(t.log)
	t.seating.restore(m)
	if m != nil {
		t.log.Info("duel reopened", "wizards", t.seating.names(), "turn", m.Turn())
	}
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
	if header := m.Record().Header(); len(header.Seats) != len(state.Seats) || header.Ruleset != state.Terms.Rules {
		m.Record().Close()
		return nil, fmt.Errorf("%s is not the record of that table", m.Record().Path())
	}
	return m, nil
}

// listAsPaused shows the lobby a table that has never been loaded, with the progress that the end of its record shows.
// It reports false if the table has to be loaded, because its duel may not be paused. It locks the mutex itself.
func listAsPaused(t *table) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	path := filepath.Join(t.server.config.recordDir(), filepath.Base(t.file.state.Record))
	progress, err := record.ReadProgress(path, len(t.seating.seats))
	if err != nil {
		return false
	}
	stillPlays := func(s *seat) bool { return !progress.Wizards[s.id-1].Forfeited }
	mayReturn := func(s *seat) bool { return s.isAwaited() && stillPlays(s) }
	mustForfeit := func(s *seat) bool { return s.isAwaited() && s.TokenDigest == "" }
	stage := duel.Duelling
	if progress.Over {
		stage = duel.Finished
		mayReturn = (*seat).awaitsResult
	}
	if !t.seating.has(mayReturn) || t.seating.has(mustForfeit) {
		return false
	}
	description := describe(t)
	description.Stage = stage
	description.CanBegin = false
	description.Paused = true
	description.Turn = progress.Turn
	for i, wizard := range progress.Wizards {
		description.Seats[i].Pending = wizard.Pending
	}
	t.status.Store(&status{Table: description, changedAt: time.Now()})
	return true
}
