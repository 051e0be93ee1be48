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

// A TableState is what it takes, besides the record, to reopen a table. It is a file of its
// own, kept only while the table is open, so that a record can be shown to anyone.
type TableState struct {
	Table int        `json:"table"`
	Terms duel.Terms `json:"terms"`
	Seats []guest    `json:"guests"`
	// OpenToAll says that strangers may be seated at it, and Hosted that it belongs to this desktop's windows, not to a lobby.
	OpenToAll bool `json:"house,omitzero"`
	Hosted    bool `json:"hosted,omitzero"`
	// Address is where the server of a hosted table listens.
	Address  string `json:"address,omitzero"`
	Salt     string `json:"salt,omitzero"`
	Password digest `json:"password,omitzero"`
	// BotDir is where the commands of its bots run.
	BotDir string `json:"folder,omitzero"`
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

// NewTableState returns that of an empty table. The password may be empty.
func NewTableState(terms duel.Terms, password string) TableState {
	b := TableState{Terms: terms, Seats: make([]guest, len(terms.Seats))}
	b.BotDir, _ = os.Getwd() // with none, they run wherever the server does
	if password != "" {
		b.Salt = rand.Text()
		b.Password = digestOf(b.Salt + password)
	}
	return b
}

// Reserve keeps a seat, counted from 0, for a window on this desktop, and returns its token.
func (b *TableState) Reserve(seat int, name string) string {
	token := rand.Text()
	b.Seats[seat], b.Hosted = guest{Name: name, Key: digestOf(token), Here: true, Stay: true}, true
	return token
}

// TableStore returns the folder in which a server with that home keeps them.
func TableStore(home string) filestore.Store[TableState] {
	return filestore.Store[TableState](filepath.Join(home, "tables"))
}

func (s *Server) records() string {
	if s.config.Home == "" {
		return ""
	}
	return record.Dir(s.config.Home)
}

// RecordPath returns the path of a booking's record, or "" if it has none.
func RecordPath(home, name string) string {
	if booking, err := TableStore(home).Read(name); err == nil && booking.Record != "" {
		return filepath.Join(record.Dir(home), filepath.Base(booking.Record))
	}
	return ""
}

// RemoveTable removes a booking that no server has open, and its record too if nobody has finished a turn of its own.
func RemoveTable(home, name string) {
	claim, err := TableStore(home).Lock(name)
	if err != nil {
		return
	}
	if path := RecordPath(home, name); path != "" {
		if r, err := record.Read(path); err == nil && record.Count[duel.TurnEnded](r.Entries) <= r.Header.Inherited {
			_ = os.Remove(path)
		}
	}
	claim.Remove()
}

// SetAddress writes in the bookings where the server listens.
func (s *Server) SetAddress(addr string) {
	for _, t := range s.allTables() {
		t.change(func() { t.booking.Address, t.booked = addr, false })
	}
}

// RestoreTables opens the tables that an earlier server left in its home, and logs those that it cannot.
func (s *Server) RestoreTables() {
	folder := TableStore(s.config.Home)
	for _, name := range folder.Names() {
		booking, err := folder.Read(name)
		if booking.Hosted || folder.IsLocked(name) {
			continue
		}
		if err == nil {
			err = s.OpenTable(name, booking)
		}
		if err != nil {
			s.config.Log.Error("cannot reopen a table", "error", err)
			for _, g := range booking.Seats {
				s.rekey(nil, "", g.Key)
			}
		}
	}
}

// OpenTable opens a table from its booking, which it keeps under that name. If there is a record, the duel goes on.
func (s *Server) OpenTable(name string, booking TableState) error {
	if err := s.config.ValidateTerms(booking.Terms); err != nil {
		return err
	}
	if len(booking.Seats) != len(booking.Terms.Seats) {
		return fmt.Errorf("the booking %s has %d guests for %d seats", name, len(booking.Seats), len(booking.Terms.Seats))
	}
	t := newTable(s, name, booking)
	err := t.takeCharge()
	if err == nil && booking.Record != "" {
		t.match, err = match.Resume(filepath.Join(s.records(), filepath.Base(booking.Record)))
	}
	if err == nil && t.match != nil && len(t.match.Record().Header().Seats) != len(t.seats) {
		err = fmt.Errorf("%s is not the record of that table", t.match.Record().Path())
	}
	if errors.Is(err, fs.ErrNotExist) {
		t.claim.Remove() // whoever deleted the record is done with the duel
	}
	if err != nil {
		t.claim.Unlock()
		return err
	}
	s.add(t)
	t.change(t.reopen)
	return nil
}

func (t *table) takeCharge() (err error) {
	if t.claim == nil && t.server.config.Home != "" {
		t.claim, err = TableStore(t.server.config.Home).Lock(t.name)
	}
	return err
}

// book saves the booking if it has changed. A table in a lobby needs none until its first duel begins.
func (t *table) book() {
	b := t.booking
	b.Table, b.Seats, b.Record = t.id, nil, ""
	for _, s := range t.seats {
		if s.Bot != "" {
			b.Seats = append(b.Seats, guest{Name: s.Name})
		} else {
			b.Seats = append(b.Seats, s.guest)
		}
	}
	if t.match != nil {
		b.Record = filepath.Base(t.match.Record().Path())
	}
	if t.claim == nil && t.match == nil || t.booked && b.Record == t.booking.Record && slices.Equal(b.Seats, t.booking.Seats) {
		return
	}
	if t.bookErr = t.takeCharge(); t.bookErr == nil {
		t.bookErr = fsutil.UnwrapPath(t.claim.Write(b))
	}
	t.booking, t.booked = b, t.bookErr == nil
}
