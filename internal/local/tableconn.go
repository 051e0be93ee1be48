package local

import (
	"cmp"
	"errors"
	"fmt"

	"spellcast/duel"
	"spellcast/internal/game/record"
	"spellcast/internal/net/netaddr"
	"spellcast/internal/net/server"
	"spellcast/internal/sys/filestore"
	"spellcast/netclient"
)

// A TableConn is a place at a table that this process occupies: a connected client, and the ticket with which a later
// client can take the same place.
type TableConn struct {
	*netclient.Client
	// Ticket is the zero Ticket for a spectator, a hackfest client or a club's player.
	Ticket Ticket

	machine *Machine
	// ticketFile is the locked file of the ticket. It is nil, which is safe to use, if the ticket is not to be saved.
	ticketFile *filestore.LockedFile[Ticket]
	// savedTicket is what saveTable last wrote, or the zero Ticket.
	savedTicket Ticket
	// resumed says that the ticket was loaded from its file, not made for this Seat.
	resumed bool
	// isAtClub says that the table is a club's.
	isAtClub bool
	// server holds the table if that is in this process, and is otherwise nil.
	server *server.Server
	// recorder saves the player's own copy of the duel. It is nil for a bot, and for a table in this process.
	recorder *recorder
}

// newSeat saves and locks a new ticket, and returns its seat, which has no client yet. A failure to save is left for
// SaveTicket to report, since it must not stop a duel.
func (m *Machine) newSeat(ticket Ticket) *TableConn {
	seat := &TableConn{Ticket: ticket, machine: m}
	if m.Home != "" {
		seat.ticketFile, _ = m.tickets().Lock(ticket.ID) // No other process can have locked a new ticket.
		_ = m.backlog.Write(seat.ticketPath(), func() error { return seat.ticketFile.Write(ticket) })
	}
	return seat
}

// loadSeat locks and reads the saved ticket with that ID, and returns its seat, which has no client yet.
func (m *Machine) loadSeat(id string) (*TableConn, error) {
	file, err := m.tickets().Lock(id)
	if err != nil {
		return nil, err
	}
	ticket, err := m.readTicket(id)
	if err != nil {
		file.Unlock()
		return nil, err
	}
	return &TableConn{Ticket: ticket, machine: m, ticketFile: file, resumed: true}, nil
}

// Updates returns the client's updates. A window whose server is in another process also gets a [netclient.Recorded]
// for a duel that ends with no record from the server. That record holds only what the window saw.
func (s *TableConn) Updates() <-chan netclient.Update {
	if s.recorder != nil {
		return s.recorder.updates
	}
	return s.Client.Updates()
}

// InProcess reports whether the table is in this process, in which case all the other players are bots.
func (s *TableConn) InProcess() bool { return s.server != nil }

// ShareableAddresses returns the addresses at which others can join a hosted table. It is nil for any other table.
func (s *TableConn) ShareableAddresses() []string {
	if s.Ticket.TableName == "" || s.InProcess() {
		return nil
	}
	// A server that has been restarted may have moved from the ticket's address.
	state, _ := server.TableStore(s.machine.Home).Read(s.Ticket.TableName)
	addr, err := netaddr.Parse(cmp.Or(state.Address, s.Ticket.Address))
	if err != nil {
		return nil
	}
	return addr.Shareable()
}

// ticketPath returns the path of the ticket's file, which is also the name of its write in the backlog.
func (s *TableConn) ticketPath() string { return s.machine.tickets().Path(s.Ticket.ID) }

// SaveTicket writes the ticket if every earlier attempt has failed, and otherwise does nothing.
func (s *TableConn) SaveTicket() error {
	if err := s.machine.backlog.Retry(s.ticketPath()); err != nil {
		return fmt.Errorf("your seat cannot be saved, so closing this window would lose it: %w", err)
	}
	return nil
}

// saveTable writes the ticket again if the table at which the player is seated has a new number, a new key, new
// rules or new opponents. Only the recorder's goroutine calls it.
func (s *TableConn) saveTable(table duel.Table, key string) {
	ticket := cmp.Or(s.savedTicket, s.Ticket)
	opponents := nameOpponentsAt(table, ticket.Name)
	if table.Stage == duel.Filling || ticket.TableName != "" { // A table on this machine has its own files to read.
		opponents = ""
	}
	isSame := table.ID == ticket.SeatedAt && table.Rules == ticket.Rules && opponents == ticket.Opponents
	key = cmp.Or(key, ticket.Key)
	if isSame && key == ticket.Key || s.ticketFile == nil {
		return
	}
	ticket.SeatedAt = table.ID
	ticket.Key = key
	ticket.Rules = table.Rules
	ticket.Opponents = opponents
	ticket.SeatedInTurn = table.Turn
	ticket.Sponsor = ""
	s.savedTicket = ticket
	_ = s.machine.backlog.Write(s.ticketPath(), func() error { return s.ticketFile.Write(ticket) })
}

// removeTicket deletes the ticket, or gives up writing it.
func (s *TableConn) removeTicket() {
	s.machine.backlog.Drop(s.ticketPath())
	s.ticketFile.Remove()
}

// Close leaves the table. The view is the player's last view of the duel, and resigned says that the player has given
// the duel up. The ticket is kept for as long as there may be a duel to return to. That is so even if a server has
// refused the ticket, since a different server may only have been using the address for a while.
// But the ticket goes if the host has removed the player, and so do those of closed windows if he has closed the table.
func (s *TableConn) Close(view *duel.View, resigned bool) {
	if s.resumed && s.recorder != nil {
		s.recorder.awaitCatchUp() // Whether leaving gives up the seat depends on the table's stage.
	}
	s.stop()
	isTableClosed := errors.Is(s.Err(), netclient.ErrTableClosed)
	if isTableClosed && s.Ticket.TableName != "" {
		defer s.machine.Forget(s.Ticket)
	}
	isSentAway := isTableClosed || errors.Is(s.Err(), netclient.ErrRemoved)
	if !resigned && !isSentAway && !s.isOutsideDuel() && s.isWorthResuming(view) {
		s.machine.backlog.After(s.ticketPath(), s.ticketFile.Unlock)
		return
	}
	s.removeTicket()
	if s.InProcess() && s.machine.Home != "" {
		s.machine.removeTable(s.Ticket.TableName)
	}
}

// isOutsideDuel reports whether the table is filling or its duel is over, which the window may not have shown yet.
// Leaving then gives up the seat, and closes a table in this process. Call it only after stop.
func (s *TableConn) isOutsideDuel() bool {
	if !s.InProcess() {
		return s.recorder != nil && (s.recorder.isFilling || s.recorder.current.ended)
	}
	if !s.resumed {
		return false
	}
	_, err := server.TableStore(s.machine.Home).Read(s.Ticket.TableName)
	return errors.Is(goneIfMissing(err), ErrDuelGone)
}

// isWorthResuming reports whether the player, whose last view is given, may have a duel to return to.
func (s *TableConn) isWorthResuming(view *duel.View) bool {
	me := view.Being(view.You)
	switch {
	case me == nil: // No duel has been seen, but an old ticket may belong to one.
		return s.resumed
	case view.Over || me.State == duel.Surrendered:
		return false
	case s.InProcess(): // A duel against bots has not really begun until the player has made a move in it.
		return len(me.Moves) > 0 && me.Moves[len(me.Moves)-1].Set >= s.inheritedSets()
	default:
		return true
	}
}

// inheritedSets returns how many sets of gestures the current duel took over from the duel that it branched from.
// The table must be in this process.
func (s *TableConn) inheritedSets() int {
	rec, err := record.Read(server.RecordPath(s.machine.Home, s.Ticket.TableName))
	if err != nil {
		return 0
	}
	return rec.Header.Inherited
}

// Suspend disconnects from the table and unlocks the ticket, so that another process can take the seat.
// That process saves the ticket if this one could not.
func (s *TableConn) Suspend() {
	s.stop()
	s.machine.backlog.Drop(s.ticketPath())
	s.ticketFile.Unlock()
}

// stop ends the client, any server in this process and the recorder, and tries again whatever could not be saved.
func (s *TableConn) stop() {
	s.Client.Close()
	if s.server != nil {
		s.server.Close()
	}
	if s.recorder != nil {
		s.recorder.stop()
	}
	_ = s.machine.backlog.Flush() // The player has been told of each failure, and it stays in the backlog.
}

// abort releases a seat that could not be taken because of err, and returns err. A new ticket is deleted. An old
// ticket is kept, unless its duel has gone.
func (s *TableConn) abort(err error) error {
	if s.resumed && !errors.Is(err, ErrDuelGone) {
		s.ticketFile.Unlock()
	} else {
		s.removeTicket()
	}
	return err
}
