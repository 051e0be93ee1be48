package spellbook

import (
	"slices"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
)

// An order is a way of sorting the book.
type order int

const (
	byName order = iota
	byGestures
	// byEnding reads the gestures backwards, which brings together the spells that end alike.
	byEnding
)

func (o order) key(s duel.Spell) string {
	if o == byName {
		return spells.Name(s)
	}
	letters := []byte(strings.ToUpper(spells.Sequences(s)[0]))
	if o == byEnding {
		slices.Reverse(letters)
	}
	return string(letters)
}

// list returns the spells that match a search. Those whose name or gestures match come before those whose description does.
func list(search string, o order) []duel.Spell {
	search = strings.ToLower(strings.TrimSpace(search))
	gestures := strings.NewReplacer(" ", "", "-", "").Replace(search)
	var named, described []duel.Spell
	for s := duel.Shield; s <= duel.Stab; s++ {
		switch sequences := strings.ToLower(strings.Join(spells.Sequences(s), " ")); {
		case strings.Contains(strings.ToLower(spells.Name(s)), search), gestures != "" && strings.Contains(sequences, gestures):
			named = append(named, s)
		case strings.Contains(strings.ToLower(narrate.HelpFor(s).Effect), search):
			described = append(described, s)
		}
	}
	compare := func(a, b duel.Spell) int { return strings.Compare(o.key(a), o.key(b)) }
	slices.SortStableFunc(named, compare)
	slices.SortStableFunc(described, compare)
	return append(named, described...)
}
