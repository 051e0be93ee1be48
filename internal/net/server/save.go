package server

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"spellcast/internal/game/match"
	"spellcast/internal/game/record"
	"spellcast/internal/net/wire"
	"spellcast/internal/sys/filestore"
	"spellcast/internal/sys/storage"
)

// A stateFile keeps one table's state on disk. The table's mutex guards it.
type stateFile struct {
	// home is the server's home directory. If it is empty, nothing is written.
	home string
	// name is the name of the file in the table store.
	name string
	// state is the state that was last written, or that last failed to be.
	state TableState
	// upToDate is true if state has been written.
	upToDate bool
	// err is the error of the latest attempt to write.
	err error
	// locked is nil unless the file is locked. Its methods do nothing while it is nil.
	locked *filestore.LockedFile[TableState]
	// chat is written only while the state's file is locked.
	chat chatFile
}

func (f *stateFile) path() string { return TableStore(f.home).Path(f.name) }

// lock locks the file against other processes, unless that has been done already or nothing is saved.
func (f *stateFile) lock() error {
	if f.exists() || f.home == "" {
		return nil
	}
	var err error
	f.locked, err = TableStore(f.home).Lock(f.name)
	return err
}

// exists reports whether the table has locked its file, as it does before it first writes there.
func (f *stateFile) exists() bool { return f.locked != nil }

// isUpToDate reports whether the state and the chat have both been written.
func (f *stateFile) isUpToDate() bool { return f.upToDate && f.chat.err == nil }

// markSaved notes that the state has just been read from the file, and so need not be written.
func (f *stateFile) markSaved() { f.upToDate = true }

// unlock leaves the file for another server to restore.
func (f *stateFile) unlock() {
	f.locked.Unlock()
	f.locked = nil
}

// remove deletes the state and the chat, if the file is locked, and unlocks it.
func (f *stateFile) remove() {
	if f.exists() {
		f.chat.remove()
		f.locked.Remove()
		f.locked = nil
	}
}

// releaseAfter unlocks the file of a table that has failed to open with that error. If the state or the record does
// not exist, it removes the table, since whoever has deleted the file is done with the duel.
func (f *stateFile) releaseAfter(err error) {
	if errors.Is(err, fs.ErrNotExist) {
		f.remove()
	}
	f.unlock()
}

// change returns the state, for the caller to change. The next save writes it.
func (f *stateFile) change() *TableState {
	f.upToDate = false
	return &f.state
}

// save writes the state if it has changed or the last attempt failed, and leaves any error in f.err. The match is nil
// while the table is filling. A table that the server has made by itself needs no file until its first duel begins,
// unless it has to keep the seat of a device that may sleep.
func (f *stateFile) save(tableID int, occupants []occupant, m *match.Match) {
	maySleep := func(o occupant) bool { return o.MaySleep }
	if !f.exists() && m == nil && f.state.OpenToAll && !slices.ContainsFunc(occupants, maySleep) {
		return
	}
	recordName := ""
	if m != nil {
		recordName = filepath.Base(m.Record().Path())
	}
	if f.upToDate && recordName == f.state.Record && slices.Equal(occupants, f.state.Seats) {
		return
	}
	f.state.Table = tableID
	f.state.Seats = occupants
	f.state.Record = recordName
	f.err = f.write()
	f.upToDate = f.err == nil
}

func (f *stateFile) write() error {
	if err := f.lock(); err != nil {
		return err
	}
	return f.locked.Write(f.state)
}

// save writes whatever the table's files lack, and returns the error of the record or the state. Any error of the chat
// is left in its file, since it does not put the duel at risk.
func (t *table) save() error {
	t.file.save(t.id, t.seating.occupants(), t.match)
	if t.file.exists() {
		t.file.chat.save(&t.chat)
	}
	if t.match == nil {
		return t.file.err
	}
	return cmp.Or(t.match.Record().Flush(), t.file.err)
}

// saveAndWarn saves the table, or else puts it in the server's backlog and warns its clients.
func (t *table) saveAndWarn() {
	err := t.save()
	if err != nil || t.file.chat.err != nil {
		t.server.backlog.Add(t.file.path(), t.retrySave)
	}
	t.warnOfSave(err)
}

// warnOfSave tells every client when the duel first fails to be saved, and again when saving has recovered.
func (t *table) warnOfSave(err error) {
	alreadyWarned := t.saveWarning != ""
	if err == nil {
		t.saveWarning = ""
		if alreadyWarned {
			t.seating.broadcast(wire.Notice{Text: "The duel is being saved again."})
		}
		return
	}
	t.saveWarning = fmt.Sprintf("This duel cannot be saved: %v. It goes on, but a crash would lose it.", err)
	if !alreadyWarned {
		t.log.Warn("cannot save the duel", "error", err)
		t.seating.broadcast(wire.Notice{Text: t.saveWarning})
	}
}

// retrySave is a table's write in the backlog. It locks the mutex itself, so it must be called outside update.
func (t *table) retrySave() error {
	t.update(func() {})
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.file.exists() {
		return nil // The table has been unloaded or removed, or has no file yet.
	}
	if t.closed {
		return t.saveAndUnlock()
	}
	return cmp.Or(t.save(), t.file.chat.err)
}

// saveAndUnlock saves a table that has stopped, and then leaves it for another server. If saving fails, the file stays
// locked, so that no other server plays on from an earlier turn.
func (t *table) saveAndUnlock() error {
	if !t.file.exists() {
		return nil
	}
	err := cmp.Or(t.save(), t.file.chat.err)
	if t.match != nil {
		t.match.Record().Close()
	}
	if err == nil {
		t.file.unlock()
	}
	return err
}

// closeRecord closes the record of a duel that its table is done with, and leaves it to the backlog if it is behind.
// The match may be nil.
func closeRecord(m *match.Match, backlog *storage.Backlog) {
	if m == nil {
		return
	}
	w := m.Record()
	if finishRecord(w) != nil {
		backlog.Add(w.Path(), func() error { return finishRecord(w) })
	}
}

func finishRecord(w *record.Writer) error {
	defer w.Close()
	return w.Flush()
}

// SetAddress saves, in the state of every table, the address on which the server listens.
func (s *Server) SetAddress(addr string) {
	for _, t := range s.tables.all() {
		t.update(func() { t.file.change().Address = addr })
	}
}
