package local

import (
	"time"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/game/record"
	"spellcast/internal/sys/safetext"
)

// PlayOpening is like [Machine.Play], but the duel begins with the sets of gestures in the record of an opening. That
// record must have the rules and the number of seats that the terms have.
func (m *Machine) PlayOpening(name string, terms duel.Terms, opening *record.Record) (*TableConn, error) {
	const player duel.ID = 1
	name, err := safetext.Name(name)
	if err != nil {
		return nil, err
	}
	header := record.Header{
		Ruleset: terms.Rules,
		Began:   time.Now().Truncate(time.Second),
		Seed:    m.Seeds.Next(),
		Limit:   opening.Header.Limit,
		Seats:   []record.Seat{{Name: name, Place: terms.Seats[0]}},
	}
	names := []string{name}
	for _, place := range terms.Seats[1:] {
		spec, err := bot.ParseLevel(place.Bot)
		if err != nil {
			return nil, err
		}
		botName := safetext.UniqueName(spec.Name, names)
		names = append(names, botName)
		header.Seats = append(header.Seats, record.Seat{Name: botName, Place: place})
	}
	sets := record.CountEvents[duel.TurnEnded](opening.Entries)
	return m.startBranch(Branch{Record: opening, Sets: sets, Wizard: player}, header)
}
