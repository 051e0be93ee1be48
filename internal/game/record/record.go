// Package record is the format of saved duels, which docs/records.md describes.
package record

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/dueljson"
	"spellcast/internal/game/rules"
)

// Format is the newest version that can be read, and the one that is written.
const Format = 1

// A Record is a duel, whole or as far as it has come.
type Record struct {
	Header  Header
	Moves   []Move
	Entries []rules.Entry
	// Owner is the wizard whose own copy this is, or Nobody for the server's.
	Owner duel.ID

	// text is the file less any torn last line, and intact how much of that is on the disk already.
	text   []byte
	intact int
}

// A Header is the first line.
type Header struct {
	Format int       `json:"format"`
	Rules  int       `json:"rules"`
	Began  time.Time `json:"began"`
	// Seed is written as a string, since many readers of JSON would round such a number.
	Seed        uint64  `json:"seed,string"`
	Limit       int     `json:"limit"`
	TurnSeconds float64 `json:"turnSeconds,omitzero"`
	Seats       []Seat  `json:"seats"`
	// Inherited counts the sets of gestures that were taken over from another duel. Rolls overrule the seed's first ones.
	Inherited int    `json:"inherited,omitzero"`
	Rolls     []Roll `json:"rolls,omitempty"`
	// Witnessed says that there are no moves, and only the events that the owner saw.
	Witnessed bool `json:"witnessed,omitzero"`
}

// A Roll is what Confusion did to a wizard's hand, or to a monster's aim.
type Roll struct {
	Turn    int          `json:"turn"`
	Phase   duel.Phase   `json:"phase"`
	Being   duel.ID      `json:"being"`
	Hand    duel.Hand    `json:"hand,omitzero"`
	Gesture duel.Gesture `json:"gesture,omitzero"`
	Victim  duel.ID      `json:"victim,omitzero"`
}

// A Seat is one wizard.
type Seat struct {
	Name string `json:"name"`
	duel.Place
}

// A Move is something that a wizard, or the clock, did.
type Move struct {
	Kind   Kind    `json:"type"`
	Wizard duel.ID `json:"wizard"`
	// Question is the ID of the one that is answered, or whose answer is taken back.
	Question int `json:"question,omitzero"`
	// Answer is nil for the usual one, and Late says that the clock gave it.
	Answer *duel.Answer `json:"answer,omitempty"`
	Late   bool         `json:"late,omitzero"`
}

// A Kind is a sort of line.
type Kind string

// The kinds of line. The first three are moves.
const (
	Answer   Kind = "answer"
	TakeBack Kind = "take-back"
	Forfeit  Kind = "forfeit"
	header   Kind = "duel"
	event    Kind = "event"
	owner    Kind = "owner"
)

// Setup returns the header as the referee takes it.
func (h Header) Setup() rules.Setup {
	setup := rules.Setup{Limit: h.Limit, Seed: h.Seed}
	for _, seat := range h.Seats {
		setup.Seats = append(setup.Seats, duel.Seat{Name: seat.Name, Team: seat.Team})
	}
	return setup
}

// SeatsOf returns the referee's seats as a header has them, with a person in each.
func SeatsOf(seats []duel.Seat) (all []Seat) {
	for _, seat := range seats {
		all = append(all, Seat{Name: seat.Name, Place: duel.Place{Team: seat.Team}})
	}
	return all
}

// ErrWitnessed is why a wizard's own account cannot be played again. It can follow "as".
var ErrWitnessed = errors.New("it holds only what one wizard saw")

// Is reports whether an entry's event is of that type.
func Is[E duel.Event](e rules.Entry) bool {
	_, is := e.Event.(E)
	return is
}

// Count returns how many of the entries are events of that type.
func Count[E duel.Event](entries []rules.Entry) (n int) {
	for _, e := range entries {
		if Is[E](e) {
			n++
		}
	}
	return n
}

// Over reports whether the duel was played to its end.
func (r *Record) Over() bool { return slices.ContainsFunc(r.Entries, Is[duel.Ended]) }

// SameEvents reports whether two accounts of the duel are the same, as far as the shorter goes.
func (h Header) SameEvents(one, other []rules.Entry) bool {
	n := min(len(one), len(other))
	return slices.EqualFunc(one[:n], other[:n], func(a, b rules.Entry) bool { return slices.Equal(h.entryLine(a), h.entryLine(b)) })
}

// Title returns when the duel began and who fought it, on one line.
func (h Header) Title() string {
	var names []string
	for _, seat := range h.Seats {
		names = append(names, seat.Name)
	}
	return h.Began.Format("2 January 2006, 15:04: ") + strings.Join(names, ", ")
}

type headerLine struct {
	Kind Kind `json:"type"`
	Header
}

// An entryLine leaves out each audience that is everyone.
type entryLine struct {
	Kind     Kind            `json:"type"`
	Event    json.RawMessage `json:"event"`
	To       []string        `json:"to,omitzero"`
	InFullTo []string        `json:"inFullTo,omitzero"`
}

// line returns one line of text. All that a record holds can be written, which its tests show.
func line[L headerLine | entryLine | Move](l L) []byte {
	text, _ := json.Marshal(l)
	return append(text, '\n')
}

func (h Header) entryLine(e rules.Entry) []byte {
	text, _ := dueljson.MarshalEvent(e.Event)
	return line(entryLine{event, text, h.viewers(e.Told), h.viewers(e.Trusted)})
}

const spectators = "spectators"

func (h Header) viewers(a rules.Audience) []string {
	names := []string{}
	for id := duel.ID(1); int(id) <= len(h.Seats); id++ {
		if a&(1<<id) != 0 {
			names = append(names, id.String())
		}
	}
	if a&(1<<duel.Nobody) != 0 {
		names = append(names, spectators)
	}
	if len(names) > len(h.Seats) {
		return nil
	}
	return names
}

func audience(names []string) (a rules.Audience, err error) {
	if names == nil {
		return ^a, nil
	}
	for _, name := range names {
		var id duel.ID
		if name != spectators && (id.UnmarshalText([]byte(name)) != nil || !id.IsWizard()) {
			return 0, fmt.Errorf("%.40q is no viewer", name)
		}
		a |= 1 << id
	}
	return a, nil
}

// entry returns an Entry with no Event for one of a later version.
func (l entryLine) entry() (e rules.Entry, err error) {
	var errs [3]error
	e.Event, errs[0] = dueljson.UnmarshalEvent(l.Event)
	e.Event = dueljson.Sanitize(e.Event)
	e.Told, errs[1] = audience(l.To)
	e.Trusted, errs[2] = audience(l.InFullTo)
	return e, errors.Join(errs[:]...)
}
