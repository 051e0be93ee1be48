package spells

import (
	"math/bits"
	"slices"

	"spellcast/duel"
)

// A Set is a set of spells, with one bit for each spell's number.
type Set uint64

// SetOf returns the set of the given spells.
func SetOf(spells ...duel.Spell) Set {
	var set Set
	for _, s := range spells {
		set |= 1 << s
	}
	return set
}

// Has reports whether the spell is in the set.
func (set Set) Has(s duel.Spell) bool { return set&(1<<s) != 0 }

// first returns the spell with the lowest number. The set must not be empty.
func (set Set) first() duel.Spell { return duel.Spell(bits.TrailingZeros64(uint64(set))) }

// withoutFirst returns the set less the spell with the lowest number.
func (set Set) withoutFirst() Set { return set & (set - 1) }

// All yields the spells in order of their numbers.
func (set Set) All(yield func(duel.Spell) bool) {
	for rest := set; rest != 0; rest = rest.withoutFirst() {
		if !yield(rest.first()) {
			return
		}
	}
}

// List returns the spells in order of their numbers.
func (set Set) List() []duel.Spell { return slices.Collect(set.All) }

// Longest returns the spell that takes the most gestures, the lower number on a tie, or NoSpell for the empty set.
func (set Set) Longest() duel.Spell {
	longest := duel.NoSpell
	for rest := set; rest != 0; rest = rest.withoutFirst() {
		if s := rest.first(); typicalLengths[s] > typicalLengths[longest] {
			longest = s
		}
	}
	return longest
}
