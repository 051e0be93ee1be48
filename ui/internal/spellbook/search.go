package spellbook

import (
	"slices"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// A sortOrder is a way of sorting the spells. It is an index in sortOrderLabels.
type sortOrder int

const (
	byName sortOrder = iota
	byGestures
	// byFinalGestures reads the gestures backwards, which brings together the spells that end alike.
	byFinalGestures
)

var sortOrderLabels = []string{byName: "Name", byGestures: "Gestures", byFinalGestures: "Final gestures"}

// key returns the string by which a spell is sorted. A spell with several sequences is sorted by its first.
func (o sortOrder) key(c catalogue, spell duel.Spell) string {
	if o == byName {
		return spells.Name(spell)
	}
	letters := []byte(strings.ToUpper(c.letters(spell)[0]))
	if o == byFinalGestures {
		slices.Reverse(letters)
	}
	return string(letters)
}

// find returns the spells that match a query, ignoring case. Those that match by name or gestures come before
// those that match only by their description, and each group is sorted, with its banned spells last.
// An empty query matches every spell.
func (c catalogue) find(query string, order sortOrder) []duel.Spell {
	query = strings.ToLower(strings.TrimSpace(query))
	// Gestures may be typed with separators, as in "w p p" or "w-p-p".
	gestures := strings.NewReplacer(" ", "", "-", "").Replace(query)
	var byNameOrGestures, byDescription []duel.Spell
	for spell := range c.base.Spells().All {
		if lowerContains(spells.Name(spell), query) || c.hasGestures(spell, gestures) {
			byNameOrGestures = append(byNameOrGestures, spell)
		} else if lowerContains(c.help(spell).Effect, query) {
			byDescription = append(byDescription, spell)
		}
	}
	compare := func(a, b duel.Spell) int {
		switch {
		case c.isBanned(a) == c.isBanned(b):
			return strings.Compare(order.key(c, a), order.key(c, b))
		case c.isBanned(a):
			return 1
		default:
			return -1
		}
	}
	slices.SortStableFunc(byNameOrGestures, compare)
	slices.SortStableFunc(byDescription, compare)
	return append(byNameOrGestures, byDescription...)
}

// hasGestures reports whether any sequence of a spell contains the gestures, which are lower-case letters. It is
// false if there are none.
func (c catalogue) hasGestures(spell duel.Spell, gestures string) bool {
	return gestures != "" && slices.ContainsFunc(c.letters(spell), func(sequence string) bool {
		return lowerContains(sequence, gestures)
	})
}

// lowerContains reports whether text, once it is in lower case, contains part.
func lowerContains(text, part string) bool { return strings.Contains(strings.ToLower(text), part) }
