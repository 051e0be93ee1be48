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
	// About says which duel it is, after the name: "at example.org:2005".
	About string `json:"about"`
	// Address is empty for a table in the window's own process. Table is the one that was asked for, if any was.
	Address string `json:"address,omitzero"`
	Table   int    `json:"table,omitzero"`
	// Bot is the level of the one that plays, or empty for a person.
	Bot string `json:"bot,omitzero"`
	// Booking names that of a table on this desktop. Its window is one of so many Tiles, counted from 0.
	Booking string `json:"booking,omitzero"`
	Tile    int    `json:"tile,omitzero"`
	Tiles   int    `json:"tiles,omitzero"`
}

// Issued returns when the ticket was made.
func (t Ticket) Issued() time.Time { return filestore.TimeOf(t.ID) }

func (d *Desktop) tickets() filestore.Folder[Ticket] {
	return filestore.Folder[Ticket](filepath.Join(d.Home, "tickets"))
}

// spare returns the tickets that no running process is using, oldest first.
func (d *Desktop) spare() (spare []Ticket) {
	if d.Home == "" {
		return nil
	}
	for _, id := range d.tickets().Names() {
		if ticket, err := d.tickets().Read(id); err == nil && !d.tickets().Held(id) {
			ticket.ID, ticket.Name, ticket.About = id, safetext.Clip(ticket.Name, safetext.MaxName), safetext.Line(ticket.About)
			spare = append(spare, ticket)
		}
	}
	return spare
}

func (d *Desktop) hasTicketFor(booking string) bool {
	return slices.ContainsFunc(d.tickets().Names(), func(id string) bool {
		ticket, err := d.tickets().Read(id)
		return err != nil || ticket.Booking == booking
	})
}

// Unfinished returns a ticket for each duel that a person here has left, the latest first.
func (d *Desktop) Unfinished() (duels []Ticket) {
	for _, ticket := range d.spare() {
		if ticket.Bot == "" && !slices.ContainsFunc(duels, ticket.sharesTable) {
			duels = append(duels, ticket)
		}
	}
	slices.Reverse(duels)
	return duels
}

func (t Ticket) sharesTable(other Ticket) bool { return t.Booking != "" && t.Booking == other.Booking }

// Forget gives up all claim to an unfinished duel. Its record stays.
func (d *Desktop) Forget(ticket Ticket) {
	for _, other := range d.spare() {
		if other.ID == ticket.ID || other.sharesTable(ticket) {
			if s, err := d.claim(other.ID); err == nil {
				s.claim.Remove()
			}
		}
	}
	if ticket.Booking != "" {
		server.Cancel(d.Home, ticket.Booking)
	}
}

// claim returns the seat of a saved ticket, with no client yet.
func (d *Desktop) claim(id string) (s *Seat, err error) {
	s = &Seat{desktop: d, old: true}
	if s.claim, err = d.tickets().Claim(id); err != nil {
		return nil, err
	}
	if s.Ticket, err = d.tickets().Read(id); err != nil {
		s.claim.Release()
		return nil, err
	}
	return s, nil
}

// reclaim returns the seat of a spare ticket like the one wanted, or else one with no claim.
func (d *Desktop) reclaim(wanted Ticket) *Seat {
	for _, t := range slices.Backward(d.spare()) {
		if t.Booking == "" && t.like(wanted) && safetext.SameName(t.Name, wanted.Name) {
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

// NameLeft returns the name under which a bot of that level has left a duel there, or "".
func (d *Desktop) NameLeft(addr string, table int, level string) string {
	parsed, _ := netaddr.Parse(addr)
	spare := d.spare()
	if i := slices.IndexFunc(spare, Ticket{Address: parsed.String(), Table: table, Bot: level}.like); i >= 0 {
		return spare[i].Name
	}
	return ""
}
