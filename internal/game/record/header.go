package record

import (
	"bytes"
	"slices"
	"strings"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/rulesets"
)

// A Header is a record's first line. It holds everything that is settled before the duel begins.
type Header struct {
	// Format is the version of the record's format.
	Format int `json:"format"`
	// Rules is the [rules.Version] under which the duel was played.
	Rules int `json:"rules"`
	// Ruleset names the rule set, and is empty for the classic rules.
	Ruleset duel.Rules `json:"ruleset,omitzero"`
	Began   time.Time  `json:"began"`
	// Seed is written as a string, because many JSON readers would round so large a number.
	Seed uint64 `json:"seed,string"`
	// Limit is the turn after which the duel is drawn.
	Limit int `json:"limit"`
	// TurnSeconds is the time allowed for gestures, or 0 if there is no clock.
	TurnSeconds float64 `json:"turnSeconds,omitzero"`
	Seats       []Seat  `json:"seats"`
	// Inherited counts the sets of gestures that were copied from the duel of which this is a branch.
	Inherited int `json:"inherited,omitzero"`
	// Rolls replace the first rolls that the seed would give.
	Rolls []Roll `json:"rolls,omitempty"`
	// Witnessed marks a copy that holds no inputs, and only the events that its owner saw.
	Witnessed bool `json:"witnessed,omitzero"`
}

// A Roll is one random result of Confusion: a Hand and a Gesture for a wizard, or a Victim for a monster.
type Roll struct {
	Turn    int          `json:"turn"`
	Phase   duel.Phase   `json:"phase"`
	Being   duel.ID      `json:"being"`
	Hand    duel.Hand    `json:"hand,omitzero"`
	Gesture duel.Gesture `json:"gesture,omitzero"`
	Victim  duel.ID      `json:"victim,omitzero"`
}

// A Seat gives one wizard's name and team, and the bot that played the wizard, if any.
type Seat struct {
	Name string `json:"name"`
	duel.Place
	// Figure names the figure that the wizard's player had picked, or is empty.
	Figure string `json:"figure,omitzero"`
}

// SeatsAt returns the seats of a table that a server has described.
func SeatsAt(table duel.Table) []Seat {
	var seats []Seat
	for _, sitter := range table.Seats {
		seats = append(seats, Seat{Name: sitter.Name, Place: sitter.Place, Figure: sitter.Figure})
	}
	return seats
}

// SeatsOf converts the referee's seats to a header's, with a person rather than a bot in each.
func SeatsOf(seats []duel.Seat) []Seat {
	var converted []Seat
	for _, seat := range seats {
		converted = append(converted, Seat{Name: seat.Name, Place: duel.Place{Team: seat.Team}})
	}
	return converted
}

// Setup returns the referee's setup for the duel. It does not include the header's Rolls. The header's rule set must be
// one that [rulesets.Parse] knows, as that of a record which has been read is.
func (h Header) Setup() rules.Setup {
	setup := rules.Setup{Limit: h.Limit, Seed: h.Seed}
	setup.Rules, _ = rulesets.Parse(h.Ruleset)
	for _, seat := range h.Seats {
		setup.Seats = append(setup.Seats, duel.Seat{Name: seat.Name, Team: seat.Team})
	}
	return setup
}

// LoneOpponent returns the seat that a wizard faces in a duel of two. In any other duel it returns the zero Seat.
func (h Header) LoneOpponent(wizard duel.ID) Seat {
	switch {
	case len(h.Seats) != 2:
		return Seat{}
	case wizard == 1:
		return h.Seats[1]
	default:
		return h.Seats[0]
	}
}

// WithVersions returns the header with the Format and the Rules that this program writes. A duel by the classic rules
// has the first format, so that any release can read it.
func (h Header) WithVersions() Header {
	h.Rules = rules.Version
	h.Format = Format
	if h.Ruleset == "" {
		h.Format = classicFormat
	}
	return h
}

// Title returns one line that says when the duel began and who fought it.
func (h Header) Title() string {
	var names []string
	for _, seat := range h.Seats {
		names = append(names, seat.Name)
	}
	return h.Began.Format("2 January 2006, 15:04: ") + strings.Join(names, ", ")
}

// SameEvents reports whether two lists of the duel's entries agree for the length of the shorter list.
// Two entries agree if a record would hold the same line for both.
func (h Header) SameEvents(first, second []rules.Entry) bool {
	n := min(len(first), len(second))
	return slices.EqualFunc(first[:n], second[:n], func(a, b rules.Entry) bool {
		return bytes.Equal(encodeEntry(a, len(h.Seats)), encodeEntry(b, len(h.Seats)))
	})
}
