// Package record reads and writes saved duels. A record is a JSON Lines file that holds a header, the wizards' inputs
// and the events that followed from them. docs/records.md describes the format.
package record

import (
	"errors"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/rules"
)

const (
	// Format is the newest version of the format that this package can read. It is written for a duel by any rules but
	// the classic ones, so that a release which knows only those refuses the record.
	Format = 2
	// classicFormat is the version that is written for a duel by the classic rules.
	classicFormat = 1
)

// ErrWitnessed reports that a record cannot be played again because it is a witnessed copy, which has no inputs.
var ErrWitnessed = errors.New("it holds only what one wizard saw")

// A Record is a saved duel, finished or not.
type Record struct {
	Header  Header
	Inputs  []Input
	Entries []rules.Entry
	// Owner is the wizard whose personal copy this is, or Nobody for the server's copy.
	Owner duel.ID

	// text is the file's contents as UTF-8 with "\n" after every line, and without any truncated last line.
	text []byte
	// onDisk is how many leading bytes of text the file already holds.
	onDisk int
}

// Over reports whether the duel was played to its end.
func (r *Record) Over() bool { return slices.ContainsFunc(r.Entries, IsEvent[duel.Ended]) }

// An Input is one thing that a wizard puts into a duel: an answer, a take-back or a forfeit.
type Input struct {
	Kind   Kind    `json:"type"`
	Wizard duel.ID `json:"wizard"`
	// Question is the ID of the question that is answered, or whose answer is taken back.
	Question int `json:"question,omitzero"`
	// Answer is nil for the question's usual answer.
	Answer *duel.Answer `json:"answer,omitempty"`
	// Plan, unless it is nil, is the wizard's plan for the rest of the current set of gestures.
	Plan *duel.Plan `json:"plan,omitempty"`
	// Late is true if the wizard ran out of time.
	Late bool `json:"late,omitzero"`
	// Forfeits is true if a script has the wizard forfeit just after this answer, before the referee plays on.
	Forfeits bool `json:"forfeits,omitzero"`
}

// A Kind is the "type" field of a line in a record.
type Kind string

// The kinds of line that hold an [Input].
const (
	Answer   Kind = "answer"
	TakeBack Kind = "take-back"
	Forfeit  Kind = "forfeit"
)

// The other kinds of line.
const (
	kindHeader Kind = "duel"
	kindEvent  Kind = "event"
	kindOwner  Kind = "owner"
)

// IsEvent reports whether an entry's event has type E.
func IsEvent[E duel.Event](entry rules.Entry) bool {
	_, ok := entry.Event.(E)
	return ok
}

// CountEvents returns how many of the entries have an event of type E.
func CountEvents[E duel.Event](entries []rules.Entry) int {
	n := 0
	for _, entry := range entries {
		if IsEvent[E](entry) {
			n++
		}
	}
	return n
}
