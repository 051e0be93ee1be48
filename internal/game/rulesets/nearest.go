package rulesets

import (
	"slices"
	"strings"
	"unicode"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// nearestSpell returns the spell of a table whose id is most like a mistaken one, or NoSpell if none shares a word with
// it. The most shared words count first, then the same last word, and then the fewest other words.
func nearestSpell(table *spells.Table, id string) duel.Spell {
	words := strings.FieldsFunc(id, func(r rune) bool { return !unicode.IsLetter(r) })
	words = slices.DeleteFunc(words, func(word string) bool { return word == "of" })
	nearest, best := duel.NoSpell, []int{}
	for spell := range table.All {
		own := strings.Split(spell.String(), "-")
		shared, sharedEnd := 0, 0
		for _, word := range own {
			if slices.Contains(words, word) {
				shared++
			}
		}
		if shared == 0 {
			continue
		}
		if own[len(own)-1] == words[len(words)-1] {
			sharedEnd = 1
		}
		if likeness := []int{shared, sharedEnd, -len(own)}; slices.Compare(likeness, best) > 0 {
			nearest, best = spell, likeness
		}
	}
	return nearest
}
