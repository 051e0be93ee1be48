package duel

import (
	"strconv"
	"strings"
)

// Rules names the rule set of a duel, as words separated by commas. The empty Rules is the classic game. Any other
// begins with "classic" or "warlocks", and goes on with options and house rules, as in "warlocks,parafc,hp=20".
// docs/rules.md lists the words, and later versions may add more.
type Rules string

// isWarlocks reports whether the rules are the Warlocks rules, with any options and house rules.
func (r Rules) isWarlocks() bool {
	variant, _, _ := strings.Cut(string(r), ",")
	return variant == "warlocks"
}

// startingHP returns the hit points with which a being of that kind enters the duel, or returns to it.
func (r Rules) startingHP(kind Kind) int {
	for word := range strings.SplitSeq(string(r), ",") {
		number, isHP := strings.CutPrefix(word, "hp=")
		if hp, err := strconv.Atoi(number); isHP && err == nil && kind == Wizard {
			return hp
		}
	}
	return kind.MaxHP()
}
