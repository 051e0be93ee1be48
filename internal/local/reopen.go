package local

import (
	"crypto/rand"
	"errors"
	"fmt"
	"slices"

	"spellcast/internal/sys/filestore"
	"spellcast/internal/sys/safetext"
)

// ReopenWindow opens a window for the wizard with that name, at the same hosted table as this connection. The window
// takes the wizard's seat back, or takes an open seat if he has left the table.
func (s *TableConn) ReopenWindow(name string) error {
	if s.Ticket.TableName == "" || s.InProcess() {
		return errors.New("this table has no other windows on this machine")
	}
	m := s.machine
	siblings := m.ticketsAt(s.Ticket.TableName)
	var ticket Ticket
	if i := slices.IndexFunc(siblings, func(t Ticket) bool { return safetext.SameName(t.Name, name) }); i >= 0 {
		ticket = siblings[i]
	} else {
		ticket = newSiblingTicket(s.Ticket, name, siblings)
	}
	if m.tickets().IsLocked(ticket.ID) {
		return fmt.Errorf("%s's window is open already", name)
	}
	ticket.Sponsor = s.Ticket.Token
	return m.openWindowFor(ticket)
}

// ticketsAt returns the readable tickets, in use or not, for the named table on this machine.
func (m *Machine) ticketsAt(tableName string) []Ticket {
	var tickets []Ticket
	for _, id := range m.tickets().Names() {
		if ticket, err := m.readTicket(id); err == nil && ticket.TableName == tableName {
			ticket.ID = id
			tickets = append(tickets, ticket)
		}
	}
	return tickets
}

// newSiblingTicket returns a new ticket for the same table as another. Its window gets the first place on the screen
// that none of the table's existing tickets has.
func newSiblingTicket(other Ticket, name string, existing []Ticket) Ticket {
	ticket := other
	ticket.ID = filestore.UniqueName()
	ticket.Name = name
	ticket.Token = rand.Text()
	for index := range ticket.WindowCount {
		if !slices.ContainsFunc(existing, func(t Ticket) bool { return t.WindowIndex == index }) {
			ticket.WindowIndex = index
			break
		}
	}
	return ticket
}
