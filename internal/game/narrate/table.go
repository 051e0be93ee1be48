package narrate

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"spellcast/duel"
)

// SeatNames lists who is at a table.
func SeatNames(t duel.Table) string {
	var names []string
	for _, seat := range t.Seats {
		if seat.Name != "" {
			names = append(names, seat.Name)
		}
	}
	return cmp.Or(strings.Join(names, ", "), "nobody yet")
}

// OpenSeats counts the seats of a table that nobody has.
func OpenSeats(t duel.Table) (n int) {
	for _, seat := range t.Seats {
		if seat.Name == "" {
			n++
		}
	}
	return n
}

// TableFacts says in a few words how far a table has come, and then what is special about it.
func TableFacts(t duel.Table) []string {
	facts := []string{string(t.Stage)}
	switch {
	case t.Stage == duel.Filling:
		facts[0] = Count(OpenSeats(t), "seat") + " open"
	case t.Paused:
		facts[0] = fmt.Sprint("paused in turn ", t.Turn)
	case t.Stage == duel.Duelling:
		facts[0] = fmt.Sprint("turn ", t.Turn)
	}
	if t.TurnSeconds > 0 {
		facts = append(facts, FormatClock(t.TurnSeconds)+" a turn")
	}
	people := slices.DeleteFunc(slices.Clone(t.Seats), func(s duel.Sitter) bool { return s.Bot != "" })
	if t.Hints && len(people) > 1 {
		facts = append(facts, "hints")
	}
	if t.Locked {
		facts = append(facts, "password")
	}
	return facts
}

// FormatClock returns a time as minutes and seconds, rounded up.
func FormatClock(seconds float64) string {
	whole := int(math.Ceil(max(0, seconds)))
	return fmt.Sprintf("%d:%02d", whole/60, whole%60)
}
