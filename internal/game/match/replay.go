package match

import (
	"errors"
	"fmt"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/record"
	"spellcast/internal/game/rules"
	"spellcast/internal/sys/yield"
)

var (
	// errEventsDiffer reports that replaying a record's inputs does not produce the events that the record holds.
	errEventsDiffer = errors.New("its answers no longer give its events")
	// errOverAtBranch reports that a duel has ended by the point at which a branch was to leave it.
	errOverAtBranch = errors.New("it is over by then")
)

// A newerRulesError reports that a record was played under rules that this program does not have.
type newerRulesError struct {
	version int
}

func (e newerRulesError) Error() string {
	return fmt.Sprintf("it is of rules version %d, from a newer Spellcast; this one has version %d",
		e.version, rules.Version)
}

// Replay plays a record's inputs again, in a match that has no record of its own. It calls beforeInput before each
// input, and stops early if beforeInput returns false. Replay fails if the record is from newer rules or is a
// witnessed copy, if an input is refused, or if the inputs do not produce the record's events.
func Replay(r *record.Record, beforeInput func(*Match, record.Input) bool) (*Match, error) {
	if r.Header.Rules > rules.Version {
		return nil, newerRulesError{version: r.Header.Rules}
	}
	if r.Header.Witnessed {
		return nil, record.ErrWitnessed
	}
	m, err := newUnrecorded(r.Header)
	if err != nil {
		return nil, err
	}

	playedAll := true
	for i, input := range r.Inputs {
		yield.Point()
		if !beforeInput(m, input) {
			playedAll = false
			break
		}
		if err := m.Play(input); err != nil {
			return nil, fmt.Errorf("its move %d is refused: %w", i+1, err)
		}
	}

	recorded := withoutForfeits(r.Entries)
	replayed := withoutForfeits(m.entries)
	if !r.Header.SameEvents(recorded, replayed) || (playedAll && len(replayed) < len(recorded)) {
		return nil, errEventsDiffer
	}
	return m, nil
}

// withoutForfeits returns a copy of the entries without the Forfeited events. Duels are compared without those
// because a script can announce a forfeit at a moment when a match cannot, although the effect is the same.
func withoutForfeits(entries []rules.Entry) []rules.Entry {
	return slices.DeleteFunc(slices.Clone(entries), record.IsEvent[duel.Forfeited])
}

// Resume restores the match whose record is at path, so that further inputs are appended to that file.
// If Resume returns an error, the file has not been modified.
func Resume(path string) (*Match, error) {
	r, err := record.Read(path)
	if err != nil {
		return nil, err
	}
	m, err := replayAll(r)
	if err != nil {
		return nil, fmt.Errorf("%s cannot be continued, as %w", path, err)
	}
	m.record = r.OpenWriter(path)
	// The record lacks its last events if a crash came between an answer and the events that it caused.
	m.record.AddEntries(m.entries[len(r.Entries):])
	return m, nil
}

// replayAll replays every input of a record. The match that it returns has at least as many entries as the record.
func replayAll(r *record.Record) (*Match, error) {
	m, err := Replay(r, func(*Match, record.Input) bool { return true })
	if err != nil {
		return nil, err
	}
	if len(m.entries) < len(r.Entries) {
		return nil, errEventsDiffer
	}
	return m, nil
}

// Branch begins a duel that repeats the first sets of gestures of an old duel, with its record in dir as for [New].
// The wizard must still be in the old duel after that many sets. The header may have other names than the old
// duel's, and another seed, so that the old duel does not reveal the rolls to come.
func Branch(dir string, header record.Header, old *record.Record, sets int, wizard duel.ID) (*Match, error) {
	var inherited []record.Input
	opening, err := Replay(old, func(m *Match, input record.Input) bool {
		if m.FinishedSets() >= sets {
			return false
		}
		inherited = append(inherited, input)
		return true
	})
	if err != nil {
		return nil, err
	}
	switch {
	case opening.FinishedSets() < sets:
		return nil, errEventsDiffer
	case opening.Over():
		return nil, errOverAtBranch
	case !opening.Alive(wizard) || opening.Forfeited(wizard):
		return nil, fmt.Errorf("%s is out of it by then", old.Header.Seats[wizard-1].Name)
	}

	header.Ruleset = old.Header.Ruleset
	header.Inherited = opening.FinishedSets()
	header.Rolls = opening.Rolls()
	branch, err := New(dir, header)
	if err != nil {
		return nil, err
	}
	for _, input := range inherited {
		if err := branch.Play(input); err != nil {
			return nil, err
		}
	}
	return branch, nil
}
