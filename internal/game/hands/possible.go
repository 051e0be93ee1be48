package hands

import (
	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// PossibleGestures returns every pair of gestures that the hands can make in the next set, as far as the viewer knows.
func (s State) PossibleGestures() []duel.Gestures {
	binding := s.Next()
	var possible []duel.Gestures
	for left := range duel.Unseen {
		for right := range duel.Unseen {
			made := duel.Gestures{Left: left, Right: right}
			if (made != twoKnives || binding.Rules.AllowsTwoKnives) && binding.allows(made) {
				possible = append(possible, made)
			}
		}
	}
	return possible
}

// MayHaveCompleted is like [Matcher.Completed], but also returns the spells that unseen gestures may have completed.
func (m *Matcher) MayHaveCompleted(h History, spentLightning bool) spells.Offer {
	var oneHanded duel.Pair[spells.Set]
	var twoHanded spells.Set
	for spell := range m.table.All {
		for _, p := range m.bySpell[spell] {
			for hand := duel.Left; hand <= duel.Right; hand++ {
				matches, _ := h.endsWith(hand, p.steps)
				if matches && p.endsWithBothHands() {
					twoHanded |= spells.SetOf(spell)
				} else if matches {
					oneHanded = oneHanded.With(hand, oneHanded.Of(hand)|spells.SetOf(spell))
				}
			}
		}
	}
	if h.At(0) == twoKnives {
		oneHanded.Left = 0
	}
	return m.newOffer(oneHanded.Left, oneHanded.Right, twoHanded, spentLightning)
}
