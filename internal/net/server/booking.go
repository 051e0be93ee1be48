package server

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/match"
	"spellcast/internal/game/record"
	"spellcast/internal/sys/filestore"
	"spellcast/internal/sys/fsutil"
)

// A Booking is what it takes, besides the record, to reopen a table. It is a file of its
// own, kept only while the table is open, so that a record can be shown to anyone.
type Booking struct {
	Table  int        `json:"table"`
	Terms  duel.Terms `json:"terms"`
	Guests []guest    `json:"guests"`
	// House says that strangers may be seated at it, and Hosted that it belongs to this desktop's windows, not to a lobby.
	House  bool `json:"house,omitzero"`
	Hosted bool `json:"hosted,omitzero"`
	// Address is where the server of a hosted table listens.
	Address  string `json:"address,omitzero"`
	Salt     string `json:"salt,omitzero"`
	Password digest `json:"password,omitzero"`
	// Folder is where the commands of its bots run.
	Folder string `json:"folder,omitzero"`
	// Record is the name of its file, or empty while the table fills.
	Record string `json:"record,omitzero"`
}

// A guest is whoever has a seat. An open seat has the zero guest.
type guest struct {
	Name string `json:"name,omitzero"`
	// Key is empty for a hackfest client, who cannot come back.
	Key digest `json:"key,omitzero"`
	// Here says that he has a window on this desktop, Stay that he may want a rematch, and Gone that he is no longer awaited.
	Here bool `json:"here,omitzero"`
	Stay bool `json:"stay,omitzero"`
	Gone bool `json:"gone,omitzero"`
}

// NewBooking returns that of an empty table. The password may be empty.
func NewBooking(terms duel.Terms, password string) Booking {
	b := Booking{Terms: terms, Guests: make([]guest, len(terms.Seats))}
	b.Folder, _ = os.Getwd() // with none, they run wherever the server does
	if password != "" {
		b.Salt = rand.Text()
		b.Password = digestOf(b.Salt + password)
	}
	return b
}

// Reserve keeps a seat, counted from 0, for a window on this desktop, and returns its token.
func (b *Booking) Reserve(seat int, name string) string {
	token := rand.Text()
	b.Guests[seat], b.Hosted = guest{Name: name, Key: digestOf(token), Here: true, Stay: true}, true
	return token
}

// Bookings returns the folder in which a server with that home keeps them.
func Bookings(home string) filestore.Folder[Booking] {
	return filestore.Folder[Booking](filepath.Join(home, "tables"))
}

func (s *Server) records() string {
	if s.config.Home == "" {
		return ""
	}
	return record.Folder(s.config.Home)
}

// RecordOf returns the path of a booking's record, or "" if it has none.
func RecordOf(home, name string) string {
	if booking, err := Bookings(home).Read(name); err == nil && booking.Record != "" {
		return filepath.Join(record.Folder(home), filepath.Base(booking.Record))
	}
	return ""
}

// Cancel removes a booking that no server has open, and its record too if nobody has finished a turn of its own.
func Cancel(home, name string) {
	claim, err := Bookings(home).Claim(name)
	if err != nil {
		return
	}
	if path := RecordOf(home, name); path != "" {
		if r, err := record.Read(path); err == nil && record.Count[duel.TurnEnded](r.Entries) <= r.Header.Inherited {
			_ = os.Remove(path)
		}
	}
	claim.Remove()
}

// Advertise writes in the bookings where the server listens.
func (s *Server) Advertise(addr string) {
	for _, t := range s.allTables() {
		t.change(func() { t.booking.Address, t.booked = addr, false })
	}
}

// Reopen opens the tables that an earlier server left in its home, and logs those that it cannot.
func (s *Server) Reopen() {
	folder := Bookings(s.config.Home)
	for _, name := range folder.Names() {
		booking, err := folder.Read(name)
		if booking.Hosted || folder.Held(name) {
			continue
		}
		if err == nil {
			err = s.Open(name, booking)
		}
		if err != nil {
			s.config.Log.Error("cannot reopen a table", "error", err)
			for _, g := range booking.Guests {
				s.rekey(nil, "", g.Key)
			}
		}
	}
}

// Open opens a table from its booking, which it keeps under that name. If there is a record, the duel goes on.
func (s *Server) Open(name string, booking Booking) error {
	if err := s.config.Check(booking.Terms); err != nil {
		return err
	}
	if len(booking.Guests) != len(booking.Terms.Seats) {
		return fmt.Errorf("the booking %s has %d guests for %d seats", name, len(booking.Guests), len(booking.Terms.Seats))
	}
	t := newTable(s, name, booking)
	err := t.takeCharge()
	if err == nil && booking.Record != "" {
		t.match, err = match.Continue(filepath.Join(s.records(), filepath.Base(booking.Record)))
	}
	if err == nil && t.match != nil && len(t.match.Record().Header().Seats) != len(t.seats) {
		err = fmt.Errorf("%s is not the record of that table", t.match.Record().Path())
	}
	if errors.Is(err, fs.ErrNotExist) {
		t.claim.Remove() // whoever deleted the record is done with the duel
	}
	if err != nil {
		t.claim.Release()
		return err
	}
	s.add(t)
	t.change(t.reopen)
	return nil
}

func (t *table) takeCharge() (err error) {
	if t.claim == nil && t.server.config.Home != "" {
		t.claim, err = Bookings(t.server.config.Home).Claim(t.name)
	}
	return err
}

// book saves the booking if it has changed. A table in a lobby needs none until its first duel begins.
func (t *table) book() {
	b := t.booking
	b.Table, b.Guests, b.Record = t.id, nil, ""
	for _, s := range t.seats {
		if s.Bot != "" {
			b.Guests = append(b.Guests, guest{Name: s.Name})
		} else {
			b.Guests = append(b.Guests, s.guest)
		}
	}
	if t.match != nil {
		b.Record = filepath.Base(t.match.Record().Path())
	}
	if t.claim == nil && t.match == nil || t.booked && b.Record == t.booking.Record && slices.Equal(b.Guests, t.booking.Guests) {
		return
	}
	if t.bookErr = t.takeCharge(); t.bookErr == nil {
		t.bookErr = fsutil.Cause(t.claim.Write(b))
	}
	t.booking, t.booked = b, t.bookErr == nil
}
