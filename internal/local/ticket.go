package local

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"spellcast/duel"
	"spellcast/internal/net/netaddr"
	"spellcast/internal/net/server"
	"spellcast/internal/sys/filestore"
	"spellcast/internal/sys/safetext"
	"spellcast/internal/sys/storage"
)

// A Ticket holds all that a client needs to take one seat, or to take it back. It is saved before the seat is asked
// for, so that a crash cannot lose the seat. Its file stays locked while a process is using it.
type Ticket struct {
	// ID is the name of the ticket's file, without the extension.
	ID string `json:"id"`
	// Name is the wizard's name.
	Name string `json:"name"`
	// Token is the secret by which the server recognises the seat's owner.
	Token string `json:"token"`
	// Description says which duel this is, in words that follow the wizard's name: "at example.org:2005".
	Description string `json:"about"`
	// Address is the server's address. It is empty for a table in the window's own process.
	Address string `json:"address,omitzero"`
	// Table is the number of the table that the player asked for, or 0 for any table.
	Table int `json:"table,omitzero"`
	// Key is the invitation key of the ticket's table, or empty if that is not known. By it the table's link leads back
	// to the seat.
	Key string `json:"invitationKey,omitzero"`
	// SeatedAt is the number of the table at which a server has seated the player, or 0 if that is not known.
	SeatedAt int `json:"seatedAt,omitzero"`
	// Opponents and SeatedInTurn are the [Progress] of the duel when a server last told a person of new opponents.
	Opponents    string `json:"opponents,omitzero"`
	SeatedInTurn int    `json:"seatedInTurn,omitzero"`
	// Rules names the table's rule set. For a seat that Join asked for, it is empty until the server has told a person.
	Rules duel.Rules `json:"rules,omitzero"`
	// Bot is the level of the bot that plays the seat, or empty for a person.
	Bot string `json:"bot,omitzero"`
	// TableName is the table's name in the [server.TableStore]. It is empty for a seat that Join asked for.
	TableName string `json:"booking,omitzero"`
	// WindowIndex is the position, counted from 0, of the seat's window among those that share the screen.
	WindowIndex int `json:"tile,omitzero"`
	// WindowCount is the number of windows that a hosted table has on this machine.
	WindowCount int `json:"tiles,omitzero"`
	// Sponsor is the token of the window that has reopened this one. It is handed over, but never saved.
	Sponsor string `json:"sponsor,omitzero"`
	// Link invites others to a table that serves the web. Only [Machine.Host] sets it, and it is never saved.
	Link netaddr.Link `json:"-"`
}

// Format implements [filestore.Formatter].
func (t Ticket) Format() int { return server.FormatFor(t.Rules) }

// Issued returns when the ticket was made.
func (t Ticket) Issued() time.Time { return filestore.TimeOfName(t.ID) }

// TableAt returns the number of the ticket's table on the server at addr. It returns 0 if the ticket is for another
// server, or does not say.
func (t Ticket) TableAt(addr string) int {
	parsed, err := netaddr.Parse(addr)
	if err != nil || !strings.EqualFold(t.Address, parsed.String()) {
		return 0
	}
	if key := parsed.Link().Key; key != "" && t.Key != "" && key != t.Key {
		return 0 // The link is to another table, which may have the same number.
	}
	return cmp.Or(t.SeatedAt, t.Table)
}

// sharesTable reports whether two tickets are for the same table on this machine.
func (t Ticket) sharesTable(other Ticket) bool {
	return t.TableName != "" && t.TableName == other.TableName
}

// isSameRequest reports whether a saved ticket asks the same server for the same table as a wanted ticket does, both
// for a person or both for the same level of bot. It ignores their names.
func (t Ticket) isSameRequest(wanted Ticket) bool {
	isSameTable := t.Table == wanted.Table
	if wanted.Key != "" {
		isSameTable = t.Key == wanted.Key
	}
	return strings.EqualFold(t.Address, wanted.Address) && isSameTable && t.Bot == wanted.Bot
}

// errNoToken is the damage in a ticket that is valid JSON, but could take no seat.
var errNoToken = errors.New("it is damaged (it has no token)")

// readTicket returns the saved ticket with that ID.
func (m *Machine) readTicket(id string) (Ticket, error) {
	ticket, err := m.tickets().Read(id)
	if err == nil && ticket.Token == "" {
		return Ticket{}, &storage.UnreadableError{Path: m.tickets().Path(id), Err: errNoToken}
	}
	return ticket, err
}

func (m *Machine) tickets() filestore.Store[Ticket] {
	return filestore.Store[Ticket](filepath.Join(m.Home, "tickets"))
}

// unusedTickets returns the readable tickets that no process has locked, oldest first. Their text is safe to display.
func (m *Machine) unusedTickets() []Ticket {
	if m.Home == "" {
		return nil
	}
	var unused []Ticket
	for _, id := range m.tickets().Names() {
		ticket, err := m.readTicket(id)
		if err != nil || m.tickets().IsLocked(id) {
			continue
		}
		ticket.ID = id
		ticket.Name = safetext.Truncate(ticket.Name, safetext.MaxNameLength)
		ticket.Description = safetext.Line(ticket.Description)
		unused = append(unused, ticket)
	}
	return unused
}

// IsSeatedAt reports whether a window that is open now has a seat at the table of a link.
func (m *Machine) IsSeatedAt(link netaddr.Link) bool {
	return link.Table != 0 && slices.ContainsFunc(m.tickets().Names(), func(id string) bool {
		ticket, err := m.readTicket(id)
		return err == nil && ticket.TableAt(link.String()) == link.Table && m.tickets().IsLocked(id)
	})
}

// UnreadableTickets returns an error that names the file for each ticket that is damaged or of a newer format.
func (m *Machine) UnreadableTickets() []error {
	if m.Home == "" {
		return nil
	}
	var errs []error
	for _, id := range m.tickets().Names() {
		if _, err := m.readTicket(id); storage.IsUnreadable(err) {
			errs = append(errs, err)
		}
	}
	return errs
}

// mayHaveTicketFor reports whether any saved ticket is for the named table, or is unreadable and so might be.
func (m *Machine) mayHaveTicketFor(tableName string) bool {
	return slices.ContainsFunc(m.tickets().Names(), func(id string) bool {
		ticket, err := m.readTicket(id)
		return err != nil || ticket.TableName == tableName
	})
}

// Unfinished returns one ticket for each duel that a person on this machine has left, the latest first.
func (m *Machine) Unfinished() []Ticket {
	var tickets []Ticket
	for _, ticket := range m.unusedTickets() {
		if ticket.Bot == "" && !m.hasLostSeat(ticket) && !slices.ContainsFunc(tickets, ticket.sharesTable) {
			tickets = append(tickets, ticket)
		}
	}
	slices.Reverse(tickets)
	return tickets
}

// hasLostSeat reports whether a ticket's table on this machine has gone on without it, as in a rematch with fewer.
func (m *Machine) hasLostSeat(ticket Ticket) bool {
	if ticket.TableName == "" {
		return false
	}
	state, err := server.TableStore(m.Home).Read(ticket.TableName)
	return err == nil && !state.HasSeatFor(ticket.Token)
}

// Forget abandons an unfinished duel. It deletes the ticket and, if the table is on this machine, the table's state
// and its other unused tickets. The record of the turns that were played stays.
func (m *Machine) Forget(ticket Ticket) {
	for _, other := range m.unusedTickets() {
		if other.ID != ticket.ID && !other.sharesTable(ticket) {
			continue
		}
		if seat, err := m.loadSeat(other.ID); err == nil {
			seat.ticketFile.Remove()
		}
	}
	if ticket.TableName != "" {
		m.removeTable(ticket.TableName)
	}
}

// loadMatchingSeat returns the seat of the latest unused ticket that makes the same request as wanted, under the same
// name. It returns nil if there is no such ticket.
func (m *Machine) loadMatchingSeat(wanted Ticket) *TableConn {
	for _, ticket := range slices.Backward(m.unusedTickets()) {
		if ticket.TableName != "" || !ticket.isSameRequest(wanted) || !safetext.SameName(ticket.Name, wanted.Name) {
			continue
		}
		if seat, err := m.loadSeat(ticket.ID); err == nil {
			return seat
		}
	}
	return nil
}

// UnfinishedBotName returns the name under which a bot of that level has left a duel at that server and table.
// It returns "" if no such bot has.
func (m *Machine) UnfinishedBotName(addr string, table int, level string) string {
	parsed, _ := netaddr.Parse(addr) // Join reports a bad address.
	link := parsed.Link().ForChoice(table, false)
	wanted := Ticket{Address: parsed.String(), Table: link.Table, Key: link.Key, Bot: level}
	for _, ticket := range m.unusedTickets() {
		if ticket.isSameRequest(wanted) {
			return ticket.Name
		}
	}
	return ""
}
