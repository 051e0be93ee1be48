package local

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"spellcast/internal/net/netaddr"
	"spellcast/internal/net/server"
	"spellcast/internal/sys/filestore"
	"spellcast/internal/sys/safetext"
)

// A Ticket is all that it takes to sit down in one seat. It is saved before the seat is asked for.
type Ticket struct {
	// ID is the name of its file.
	ID    string `json:"id"`
	Name  string `json:"name"`
	Token string `json:"token"`
	// Description says which duel it is, after the name: "at example.org:2005".
	Description string `json:"about"`
	// Address is empty for a table in the window's own process. Table is the one that was asked for, if any was.
	Address string `json:"address,omitzero"`
	Table   int    `json:"table,omitzero"`
	// Bot is the level of the one that plays, or empty for a person.
	Bot string `json:"bot,omitzero"`
	// TableName names that of a table on this desktop. Its window is one of so many Tiles, counted from 0.
	TableName string `json:"booking,omitzero"`
	Tile      int    `json:"tile,omitzero"`
	Tiles     int    `json:"tiles,omitzero"`
}

// Issued returns when the ticket was made.
func (t Ticket) Issued() time.Time { return filestore.TimeOfName(t.ID) }

func (d *Machine) tickets() filestore.Store[Ticket] {
	return filestore.Store[Ticket](filepath.Join(d.Home, "tickets"))
}

// spare returns the tickets that no running process is using, oldest first.
func (d *Machine) spare() (spare []Ticket) {
	if d.Home == "" {
		return nil
	}
	for _, id := range d.tickets().Names() {
		if ticket, err := d.tickets().Read(id); err == nil && !d.tickets().IsLocked(id) {
			ticket.ID, ticket.Name, ticket.Description = id, safetext.Truncate(ticket.Name, safetext.MaxNameLength), safetext.Line(ticket.Description)
			spare = append(spare, ticket)
		}
	}
	return spare
}

func (d *Machine) hasTicketFor(booking string) bool {
	return slices.ContainsFunc(d.tickets().Names(), func(id string) bool {
		ticket, err := d.tickets().Read(id)
		return err != nil || ticket.TableName == booking
	})
}

// Unfinished returns a ticket for each duel that a person here has left, the latest first.
func (d *Machine) Unfinished() (duels []Ticket) {
	for _, ticket := range d.spare() {
		if ticket.Bot == "" && !slices.ContainsFunc(duels, ticket.sharesTable) {
			duels = append(duels, ticket)
		}
	}
	slices.Reverse(duels)
	return duels
}

func (t Ticket) sharesTable(other Ticket) bool {
	return t.TableName != "" && t.TableName == other.TableName
}

// Forget gives up all claim to an unfinished duel. Its record stays.
func (d *Machine) Forget(ticket Ticket) {
	for _, other := range d.spare() {
		if other.ID == ticket.ID || other.sharesTable(ticket) {
			if s, err := d.claim(other.ID); err == nil {
				s.claim.Remove()
			}
		}
	}
	if ticket.TableName != "" {
		server.RemoveTable(d.Home, ticket.TableName)
	}
}

// claim returns the seat of a saved ticket, with no client yet.
func (d *Machine) claim(id string) (s *Seat, err error) {
	s = &Seat{desktop: d, old: true}
	if s.claim, err = d.tickets().Lock(id); err != nil {
		return nil, err
	}
	if s.Ticket, err = d.tickets().Read(id); err != nil {
		s.claim.Unlock()
		return nil, err
	}
	return s, nil
}

// reclaim returns the seat of a spare ticket like the one wanted, or else one with no claim.
func (d *Machine) reclaim(wanted Ticket) *Seat {
	for _, t := range slices.Backward(d.spare()) {
		if t.TableName == "" && t.like(wanted) && safetext.SameName(t.Name, wanted.Name) {
			if s, err := d.claim(t.ID); err == nil {
				return s
			}
		}
	}
	return &Seat{}
}

func (t Ticket) like(other Ticket) bool {
	return strings.EqualFold(t.Address, other.Address) && t.Table == other.Table && t.Bot == other.Bot
}

// UnfinishedBotName returns the name under which a bot of that level has left a duel there, or "".
func (d *Machine) UnfinishedBotName(addr string, table int, level string) string {
	parsed, _ := netaddr.Parse(addr)
	spare := d.spare()
	if i := slices.IndexFunc(spare, Ticket{Address: parsed.String(), Table: table, Bot: level}.like); i >= 0 {
		return spare[i].Name
	}
	return ""
}
