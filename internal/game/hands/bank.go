package hands

import (
	"slices"

	"spellcast/duel"
)

// LikelyBank guesses what a wizard with those moves has in his bank: the latest spell that he was seen to complete but
// not to cast. It returns NoSpell if there is none.
func (m *Matcher) LikelyBank(moves []duel.Move) duel.Spell {
	for i, move := range slices.Backward(moves) {
		completed := m.Completed(HistoryOf(moves[:i+1]), false).Usual()
		for hand := duel.Left; hand <= duel.Right; hand++ {
			spell := completed.Of(hand)
			if spell != duel.NoSpell && spell != duel.Stab && move.Spells.Of(hand) == duel.NoSpell {
				return spell
			}
		}
	}
	return duel.NoSpell
}
