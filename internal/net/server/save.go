package server

import (
	"fmt"
	"path/filepath"
	"slices"

	"spellcast/internal/game/match"
	"spellcast/internal/net/wire"
	"spellcast/internal/sys/filestore"
	"spellcast/internal/sys/fsutil"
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
	// locked is nil until the file has been locked. Its methods do nothing while it is nil.
	locked *filestore.LockedFile[TableState]
}

// lock locks the file against other processes, unless that has been done already or nothing is saved.
func (f *stateFile) lock() error {
	if f.exists() || f.home == "" {
		return nil
	}
	var err error
	f.locked, err = TableStore(f.home).Lock(f.name)
	return err
}

// exists reports whether the table has ever locked its file, as it does before it first writes there.
func (f *stateFile) exists() bool { return f.locked != nil }

// unlock leaves the file for another server to restore.
func (f *stateFile) unlock() { f.locked.Unlock() }

// remove deletes and unlocks the file.
func (f *stateFile) remove() { f.locked.Remove() }

// setAddress changes the address in the state. The next save writes it.
func (f *stateFile) setAddress(addr string) {
	f.state.Address = addr
	f.upToDate = false
}

// save writes the state if it has changed or the last attempt failed, and leaves any error in f.err. The match is nil
// while the table is filling. A table that the lobby has made needs no file until its first duel begins.
func (f *stateFile) save(tableID int, occupants []occupant, m *match.Match) {
	if !f.exists() && m == nil {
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
	return fsutil.UnwrapPath(f.locked.Write(f.state))
}

// flushRecordAndWarn writes out the duel's record. It tells every client when the record or the state
// first fails to be saved, and again when saving has recovered.
func (t *table) flushRecordAndWarn() {
	err := t.file.err
	if t.match != nil {
		if flushErr := t.match.Record().Flush(); flushErr != nil {
			err = flushErr
		}
	}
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

// SetAddress saves, in the state of every table, the address on which the server listens.
func (s *Server) SetAddress(addr string) {
	for _, t := range s.tables.all() {
		t.update(func() { t.file.setAddress(addr) })
	}
}
