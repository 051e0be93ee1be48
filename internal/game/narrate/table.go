package narrate

import (
	"fmt"
	"strings"

	"spellcast/duel"
)

// SeatNames lists the names of those who are seated at a table, or returns "nobody yet".
func SeatNames(table duel.Table) string {
	var names []string
	for _, seat := range table.Seats {
		if seat.Name != "" {
			names = append(names, seat.Name)
		}
	}
	if len(names) == 0 {
		return "nobody yet"
	}
	return strings.Join(names, ", ")
}

// OpenSeats counts the seats at a table that nobody has taken.
func OpenSeats(table duel.Table) int {
	n := 0
	for _, seat := range table.Seats {
		if seat.Name == "" {
			n++
		}
	}
	return n
}

// TableFacts returns short phrases about a table, for a list of tables. The first gives the table's progress, and
// the rest mention any clock, hints and password, and the rules unless they are the classic ones. Hints are mentioned
// only if the table is for several people.
func TableFacts(table duel.Table) []string {
	facts := []string{tableProgress(table)}
	if table.TurnSeconds > 0 {
		facts = append(facts, FormatTimeLeft(table.TurnSeconds)+" a turn")
	}
	if table.Hints && seatsForPeople(table) > 1 {
		facts = append(facts, "hints")
	}
	if table.Locked {
		facts = append(facts, "password")
	}
	if table.Rules != "" {
		facts = append(facts, DescribeRules(table.Rules))
	}
	return facts
}

// tableProgress says how far a table has come, as in "1 seat open" or "turn 7".
func tableProgress(table duel.Table) string {
	switch {
	case table.Stage == duel.Filling:
		return Count(OpenSeats(table), "seat") + " open"
	case table.Paused:
		return fmt.Sprintf("paused in turn %d", table.Turn)
	case table.Stage == duel.Duelling:
		return fmt.Sprintf("turn %d", table.Turn)
	default:
		return string(table.Stage)
	}
}

// seatsForPeople counts the seats at a table that are not for bots, whether or not they are taken.
func seatsForPeople(table duel.Table) int {
	n := 0
	for _, seat := range table.Seats {
		if seat.Bot == "" {
			n++
		}
	}
	return n
}
