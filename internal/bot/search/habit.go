package search

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// habitSets is for how many sets running a wizard must make a gesture before even a weak bot notices the habit.
const habitSets = 5

// HasHabit reports whether either of a wizard's hands has made a gesture in each of his latest few sets.
func HasHabit(wizard *duel.Being, gesture duel.Gesture) bool {
	if len(wizard.Moves) < habitSets {
		return false
	}
	return !slices.ContainsFunc(wizard.Moves[len(wizard.Moves)-habitSets:], func(move duel.Move) bool {
		return move.Gestures.Left != gesture && move.Gestures.Right != gesture
	})
}

// PiercesShield reports whether a spell wounds one subject, and does so through a Shield.
func PiercesShield(spell duel.Spell) bool {
	return spells.IsHostile(spell) && spells.Damage(spell) > 0 && spell != duel.Missile && !spells.IsStorm(spell)
}
