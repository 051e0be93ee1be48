package host

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/match"
	"spellcast/internal/plain"
	"spellcast/internal/record"
	"spellcast/internal/server"
)

// A Branch is a point from which to play an old duel on.
type Branch struct {
	Record *record.Record
	// Sets counts the sets of gestures that are kept.
	Sets int
	// Wizard is the player's, who has that Name. The others are bots of that Level.
	Wizard duel.ID
	Name   string
	Level  bot.Entry
}

// PlayOn starts a new duel at a point of an old one, on a server in this process. The old one's file is left alone.
func (d *Desktop) PlayOn(b Branch) (*Seat, error) {
	old := b.Record.Header
	header := record.Header{Began: time.Now().Truncate(time.Second), Seed: d.Dice.Next(), Limit: old.Limit}
	terms, names := duel.Terms{Limit: min(old.Limit, server.MaxLimit)}, []string{b.Name}
	for i, was := range old.Seats {
		seat := record.Seat{Name: b.Name, Place: duel.Place{Team: was.Team}}
		if duel.ID(i+1) != b.Wizard { // as the table will name him
			seat.Name, seat.Bot = plain.Numbered(b.Level.Name, names), b.Level.Level
			names = append(names, seat.Name)
		}
		header.Seats, terms.Seats = append(header.Seats, seat), append(terms.Seats, seat.Place)
	}
	if header.Seed == old.Seed { // the same bots would do as they did
		header.Seed = rand.New(rand.NewPCG(old.Seed, 0)).Uint64()
	}
	m, err := match.Branch(record.Folder(d.Home), header, b.Record, b.Sets, b.Wizard)
	if err != nil {
		return nil, fmt.Errorf("the old one cannot be played on, as %w", err)
	}
	err = m.Record().Flush()
	if m.Record().Close(); err != nil {
		_ = os.Remove(m.Record().Path())
		return nil, fmt.Errorf("%s cannot be written: %w", m.Record().Path(), err)
	}
	booking := server.NewBooking(terms, "")
	booking.Record = filepath.Base(m.Record().Path())
	seat, err := d.sitDown(booking, b.Wizard, b.Name)
	if err != nil {
		_ = os.Remove(m.Record().Path())
	}
	return seat, err
}

// inherited returns how many sets of gestures the current duel, at a table in this process, took over from another.
func (s *Seat) inherited() int {
	r, err := record.Read(server.RecordOf(s.desktop.Home, s.Ticket.Booking))
	if err != nil {
		return 0
	}
	return r.Header.Inherited
}
