package local

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"spellcast/internal/game/record"
	"spellcast/internal/net/server"
	"spellcast/internal/sys/filestore"
	"spellcast/internal/sys/fsutil"
)

// errDuelInUse says that a duel cannot be deleted, because a window or a server holds its table or one of its tickets.
var errDuelInUse = errors.New("its table is still open in another window, or on a server")

// A duelOwner is the table and the tickets through which a duel can be continued, with all their copies of the duel.
type duelOwner struct {
	// tableName is empty if the duel's table is not on this machine.
	tableName string
	ticketIDs []string
	// records holds the paths of the table's record and of the tickets' drafts, which need not exist.
	records []string
}

// DeleteDuels deletes files in the directory of records, whether or not they can be read. With an unfinished duel go
// its tickets, its table and its other copies, so that nothing offers to continue it. A duel that is open in any window
// is left whole. DeleteDuels returns the paths that are gone, and the error for the first that is not.
func (m *Machine) DeleteDuels(paths []string) (deleted []string, firstErr error) {
	owners := m.duelOwners()
	for _, path := range paths {
		owner := duelOwner{records: []string{path}}
		if i := slices.IndexFunc(owners, func(o duelOwner) bool { return slices.Contains(o.records, path) }); i >= 0 {
			owner = owners[i]
		}
		err := m.deleteDuel(path, owner)
		if err == nil {
			deleted = append(deleted, path)
		} else if firstErr == nil {
			firstErr = fmt.Errorf("%s cannot be deleted: %w", path, err)
		}
	}
	return deleted, firstErr
}

// duelOwners returns an item for each table on this machine, and for each ticket that names none of those tables.
func (m *Machine) duelOwners() []duelOwner {
	var owners []duelOwner
	for _, name := range server.TableStore(m.Home).Names() {
		owner := duelOwner{tableName: name}
		if path := server.RecordPath(m.Home, name); path != "" {
			owner.records = []string{path}
		}
		owners = append(owners, owner)
	}
	for _, id := range m.tickets().Names() {
		ticket, _ := m.tickets().Read(id) // An unreadable ticket names no table.
		i := slices.IndexFunc(owners, func(o duelOwner) bool { return o.tableName == ticket.TableName })
		if i < 0 || ticket.TableName == "" {
			i = len(owners)
			owners = append(owners, duelOwner{})
		}
		owners[i].ticketIDs = append(owners[i].ticketIDs, id)
		owners[i].records = append(owners[i].records, m.draftPath(id))
	}
	return owners
}

// deleteDuel deletes the file at path, and all that the owner holds. It first locks the tickets and the table, so that
// no window can continue the duel meanwhile.
func (m *Machine) deleteDuel(path string, owner duelOwner) error {
	if m.Home == "" || filepath.Dir(path) != record.Dir(m.Home) {
		return errors.New("it is not among your past duels")
	}
	var tickets []*filestore.LockedFile[Ticket]
	for _, id := range owner.ticketIDs {
		ticket, err := m.tickets().Lock(id)
		if err != nil {
			return errDuelInUse
		}
		defer ticket.Unlock()
		tickets = append(tickets, ticket)
	}
	if err := m.removeRecords(path, owner); err != nil {
		return err
	}
	for _, ticket := range tickets {
		ticket.Remove()
	}
	if owner.tableName != "" {
		m.removeTable(owner.tableName)
	}
	return nil
}

// removeRecords removes the file at path and then the owner's other records, under the lock of the owner's table.
func (m *Machine) removeRecords(path string, owner duelOwner) error {
	if owner.tableName != "" {
		table, err := server.TableStore(m.Home).Lock(owner.tableName)
		if err != nil {
			return errDuelInUse
		}
		defer table.Unlock()
	}
	if err := fsutil.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fsutil.UnwrapPath(err)
	}
	for _, other := range owner.records {
		m.backlog.Drop(other)
		_ = fsutil.Remove(other) // Most do not exist. Any that stays is listed, and can be deleted by itself.
	}
	return nil
}
