package match

import (
	"errors"
	"fmt"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/record"
	"spellcast/internal/game/rules"
)

var errOtherEvents = errors.New("its answers no longer give its events")

// Replay plays a record's moves again, in memory, for as long as more says so before each. An error can follow "as".
func Replay(r *record.Record, more func(*Match, record.Move) bool) (*Match, error) {
	switch {
	case r.Header.Rules > rules.Version:
		return nil, fmt.Errorf("it is of rules version %d, from a newer Spellcast; this one has version %d", r.Header.Rules, rules.Version)
	case r.Header.Witnessed:
		return nil, record.ErrWitnessed
	}
	m, err := begin(r.Header)
	if err != nil {
		return nil, err
	}
	played := 0
	for ; played < len(r.Moves) && more(m, r.Moves[played]); played++ {
		if err := m.Play(r.Moves[played]); err != nil {
			return nil, fmt.Errorf("its move %d is refused: %w", played+1, err)
		}
	}
	told, given := withoutForfeits(r.Entries), withoutForfeits(m.entries)
	if !r.Header.SameEvents(told, given) || played == len(r.Moves) && len(given) < len(told) {
		return nil, errOtherEvents
	}
	return m, nil
}

// withoutForfeits is for comparing duels. A script tells of a forfeit at a moment when a match cannot, to the same effect.
func withoutForfeits(entries []rules.Entry) []rules.Entry {
	return slices.DeleteFunc(slices.Clone(entries), record.Is[duel.Forfeited])
}

// Resume plays a record's moves, and goes on from there. If it returns an error, the file has not been touched.
func Resume(path string) (*Match, error) {
	r, err := record.Read(path)
	if err != nil {
		return nil, err
	}
	m, err := Replay(r, func(*Match, record.Move) bool { return true })
	if err == nil && len(m.entries) < len(r.Entries) {
		err = errOtherEvents
	}
	if err != nil {
		return nil, fmt.Errorf("%s cannot be continued, as %w", path, err)
	}
	m.record = r.OpenWriter(path)
	m.record.AddEntries(m.entries[len(r.Entries):]) // a crash came between an answer and its events
	return m, nil
}

// Branch begins a duel that repeats the first sets of gestures of another, for a wizard who must still be in it then.
// The header may have other names and another seed, so that what comes next cannot be known from the old duel.
func Branch(folder string, header record.Header, old *record.Record, sets int, wizard duel.ID) (*Match, error) {
	var moves []record.Move
	m, err := Replay(old, func(m *Match, move record.Move) bool {
		if m.sets < sets {
			moves = append(moves, move)
		}
		return m.sets < sets
	})
	switch {
	case err != nil:
		return nil, err
	case m.sets < sets:
		return nil, errOtherEvents
	case m.Over():
		return nil, errors.New("it is over by then")
	case !m.Alive(wizard) || m.Forfeited(wizard):
		return nil, fmt.Errorf("%s is out of it by then", old.Header.Seats[wizard-1].Name)
	}
	header.Inherited, header.Rolls = m.sets, m.Rolls()
	m, err = New(folder, header)
	for i := 0; err == nil && i < len(moves); i++ {
		err = m.Play(moves[i])
	}
	return m, err
}
