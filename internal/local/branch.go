package local

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/game/match"
	"spellcast/internal/game/record"
	"spellcast/internal/net/server"
	"spellcast/internal/sys/safetext"
)

// A Branch is a point from which to play an old duel on.
type Branch struct {
	Record *record.Record
	// Sets counts the sets of gestures that are kept.
	Sets int
	// Wizard is the player's. The others are bots of that Level.
	Wizard duel.ID
	Level  bot.Spec
}

// seats keeps the wizards' names, so that the story so far reads the same, except that of a level which no longer plays there.
func (b Branch) seats() []record.Seat {
	seats := slices.Clone(b.Record.Header.Seats)
	var names []string
	for _, seat := range seats {
		names = append(names, seat.Name)
	}
	for i := range seats {
		seat := &seats[i]
		if duel.ID(i+1) == b.Wizard {
			seat.Bot = ""
			continue
		}
		if seat.Bot != "" && seat.Bot != b.Level.Level && strings.HasPrefix(strings.ToLower(seat.Name), seat.Bot) {
			seat.Name = safetext.UniqueName(b.Level.Name, names)
			names = append(names, seat.Name)
		}
		seat.Bot = b.Level.Level
	}
	return seats
}

// PlayBranch starts a new duel at a point of an old one, on a server in this process. The old one's file is left alone.
func (d *Machine) PlayBranch(b Branch) (*Seat, error) {
	old := b.Record.Header
	header := record.Header{Began: time.Now().Truncate(time.Second), Seed: d.Seeds.Next(), Limit: old.Limit}
	header.Seats = b.seats()
	terms := duel.Terms{Limit: min(old.Limit, server.MaxTurnLimit)}
	for _, seat := range header.Seats {
		terms.Seats = append(terms.Seats, seat.Place)
	}
	if header.Seed == old.Seed { // the same bots would do as they did
		header.Seed = rand.New(rand.NewPCG(old.Seed, 0)).Uint64()
	}
	m, err := match.Branch(record.Dir(d.Home), header, b.Record, b.Sets, b.Wizard)
	if err != nil {
		return nil, fmt.Errorf("the old one cannot be played on, as %w", err)
	}
	err = m.Record().Flush()
	if m.Record().Close(); err != nil {
		_ = os.Remove(m.Record().Path())
		return nil, fmt.Errorf("%s cannot be written: %w", m.Record().Path(), err)
	}
	booking := server.NewTableState(terms, "")
	booking.Record = filepath.Base(m.Record().Path())
	for i, seat := range header.Seats {
		booking.Seats[i].Name = seat.Name
	}
	seat, err := d.sitDown(booking, b.Wizard, header.Seats[b.Wizard-1].Name)
	if err != nil {
		_ = os.Remove(m.Record().Path())
	}
	return seat, err
}

// inherited returns how many sets of gestures the current duel, at a table in this process, took over from another.
func (s *Seat) inherited() int {
	r, err := record.Read(server.RecordPath(s.desktop.Home, s.Ticket.TableName))
	if err != nil {
		return 0
	}
	return r.Header.Inherited
}
