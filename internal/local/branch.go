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

// A Branch is a point in an old duel from which a new duel is played on, against bots.
type Branch struct {
	// Record is the old duel.
	Record *record.Record
	// Sets is the number of the old duel's sets of gestures that the new duel keeps.
	Sets int
	// Wizard is the wizard whom the player takes.
	Wizard duel.ID
	// Level is the bot that plays every other wizard.
	Level bot.Spec
	// Levels holds the bots of the wizards that Level is not to play.
	Levels map[duel.ID]bot.Spec
}

// PlayBranch starts a new duel at a point in an old one, on a server in this process. The old file is left alone.
func (m *Machine) PlayBranch(b Branch) (*TableConn, error) {
	return m.startBranch(b, b.header(m.Seeds.Next()))
}

// startBranch does the work of PlayBranch, given the header of the new duel's record.
func (m *Machine) startBranch(b Branch, header record.Header) (*TableConn, error) {
	header.Seats[b.Wizard-1].Figure = m.figureFor(Ticket{})
	path, err := b.writeRecord(record.Dir(m.Home), header)
	if err != nil {
		return nil, err
	}
	seat, err := m.startSolo(tableStateOf(header, path), b.Wizard, header.Seats[b.Wizard-1].Name)
	if err != nil {
		_ = os.Remove(path)
		return nil, err
	}
	return seat, nil
}

// header returns the header of the new duel's record. It has the given seed, unless the old duel had that seed too.
func (b Branch) header(seed uint64) record.Header {
	old := b.Record.Header
	if seed == old.Seed { // With the same seed, the same bots would only repeat their moves.
		seed = rand.New(rand.NewPCG(old.Seed, 0)).Uint64()
	}
	return record.Header{
		Ruleset: old.Ruleset,
		Began:   time.Now().Truncate(time.Second),
		Seed:    seed,
		Limit:   old.Limit,
		Seats:   b.seats(),
	}
}

// seats returns the seats of the new duel. The wizards keep their names, so that the inherited turns read the same,
// except that a bot which was named after a different level is named after the new level.
func (b Branch) seats() []record.Seat {
	seats := slices.Clone(b.Record.Header.Seats)
	var takenNames []string
	for _, seat := range seats {
		takenNames = append(takenNames, seat.Name)
	}
	for i := range seats {
		seat := &seats[i]
		if duel.ID(i+1) == b.Wizard {
			seat.Bot = ""
			continue
		}
		level, ok := b.Levels[duel.ID(i+1)]
		if !ok {
			level = b.Level
		}
		oldLevel, err := bot.ParseLevel(seat.Bot)
		isNamedAfterLevel := err == nil && strings.HasPrefix(seat.Name, oldLevel.Name)
		if isNamedAfterLevel && seat.Bot != level.Level {
			seat.Name = safetext.UniqueName(level.Name, takenNames)
			takenNames = append(takenNames, seat.Name)
		}
		seat.Bot = level.Level
		seat.Figure = ""
	}
	return seats
}

// writeRecord writes the new duel's record in dir, as far as the point of branching, and returns its path.
func (b Branch) writeRecord(dir string, header record.Header) (string, error) {
	branched, err := match.Branch(dir, header, b.Record, b.Sets, b.Wizard)
	if err != nil {
		return "", fmt.Errorf("the old one cannot be played on, as %w", err)
	}
	writer := branched.Record()
	err = writer.Flush()
	writer.Close()
	if err != nil {
		_ = os.Remove(writer.Path())
		return "", fmt.Errorf("%s cannot be written: %w", writer.Path(), err)
	}
	return writer.Path(), nil
}

// tableStateOf returns the state of a table that goes on with the record at recordPath, which has that header.
func tableStateOf(header record.Header, recordPath string) server.TableState {
	terms := duel.Terms{Limit: min(header.Limit, server.MaxTurnLimit), Rules: header.Ruleset}
	for _, seat := range header.Seats {
		terms.Seats = append(terms.Seats, seat.Place)
	}
	state := server.NewTableState(terms, "")
	state.Record = filepath.Base(recordPath)
	for i, seat := range header.Seats {
		state.Seats[i].Name = seat.Name
	}
	return state
}
