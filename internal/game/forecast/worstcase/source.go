package worstcase

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
)

// A source is one way in which another wizard's spells can land in the coming set: from his hands, from his bank, or
// from the haste turn that has just been played.
type source struct {
	wizard duel.ID
	// pairs lists the choices of spells that the source may cast, without repeats.
	pairs []spells.Pair
	// isGuessed is true if some of the pairs rest on gestures that the viewer has not seen.
	isGuessed bool
}

// sourcesOf returns every source that can cast a spell in the coming set, other than the viewer's own.
func sourcesOf(view *duel.View, charmed map[duel.ID]duel.Gesture) []source {
	var sources []source
	matcher := rulesets.Of(view).Matcher()
	for i := range view.Wizards() {
		wizard := &view.Beings[i]
		if wizard.ID == view.You || !views.Acts(view, wizard.ID) {
			continue
		}
		sources = append(sources, handsOf(view, wizard, charmed))
		if wizard.HasBank {
			sources = append(sources, bankOf(matcher, wizard))
		}
		if hasHeldSpells(view, wizard) {
			held := source{wizard: wizard.ID}
			held.addChoices(matcher, hands.HistoryOf(wizard.Moves), false)
			sources = append(sources, held)
		}
	}
	return sources
}

// hasHeldSpells reports whether a wizard has gestured in this turn's haste turn, whose spells have yet to land.
func hasHeldSpells(view *duel.View, wizard *duel.Being) bool {
	if len(wizard.Moves) == 0 {
		return false
	}
	set := wizard.Moves[len(wizard.Moves)-1].Set
	return set == len(view.Turns)-2 && view.Turns[set].Phase == duel.HasteTurn
}

// handsOf returns the source for the gestures that a wizard is about to make.
func handsOf(view *duel.View, wizard *duel.Being, charmed map[duel.ID]duel.Gesture) source {
	state := rulesets.HandState(view, wizard.ID)
	if gesture, isCharmed := charmed[wizard.ID]; isCharmed && state.Next().Spell == duel.CharmPerson {
		state.Ahead[0].Gesture = gesture
	}
	s := source{wizard: wizard.ID}
	for _, made := range state.PossibleGestures() {
		s.addChoices(state.Matcher, state.History.After(made), state.SpentLightning)
	}
	return s
}

// bankOf returns the source for a wizard's banked spell. That may be any spell which he may have completed, and which
// he was not seen to cast at the time.
func bankOf(matcher *hands.Matcher, wizard *duel.Being) source {
	s := source{wizard: wizard.ID}
	for i, move := range wizard.Moves {
		// An Anti-spell breaks the history only after the move has cast its spells.
		offer := matcher.MayHaveCompleted(hands.HistoryOf(wizard.Moves[:i]).After(move.Gestures), false)
		for hand := duel.Left; hand <= duel.Right; hand++ {
			if move.Spells.Of(hand) != duel.NoSpell {
				continue
			}
			for spell := range offer.Of(hand).All {
				if spells.IsTwoHanded(spell) {
					s.add(spells.Pair{Left: spell, Right: spell})
				} else if spell != duel.Stab {
					s.add(spells.Pair{Left: spell})
				}
			}
		}
	}
	return s
}

// addChoices adds whatever a wizard may cast with the last gestures of a history.
func (s *source) addChoices(matcher *hands.Matcher, history hands.History, spentLightning bool) {
	pairs, isGuessed := possiblePairs(matcher, history, spentLightning)
	s.isGuessed = s.isGuessed || isGuessed
	for _, pair := range pairs {
		s.add(pair)
	}
}

// possiblePairs returns whatever a wizard may cast with the last gestures of a history, with some repeats. If he may
// have completed spells with gestures that were not seen, he may also not have, and isGuessed is true.
func possiblePairs(
	matcher *hands.Matcher, history hands.History, spentLightning bool,
) (pairs []spells.Pair, isGuessed bool) {
	sure := matcher.Completed(history, spentLightning)
	possible := sure
	if history.HasUnseen() {
		possible = matcher.MayHaveCompleted(history, spentLightning)
	}
	for _, left := range slices.Compact([]spells.Set{sure.Left, possible.Left}) {
		for _, right := range slices.Compact([]spells.Set{sure.Right, possible.Right}) {
			for _, both := range slices.Compact([]spells.Set{sure.Both, possible.Both}) {
				pairs = append(pairs, choicesFrom(spells.Offer{Left: left, Right: right, Both: both})...)
			}
		}
	}
	return pairs, sure != possible
}

// add adds a pair, unless the source has one that would have the same effect on the viewer's hit points.
func (s *source) add(pair spells.Pair) {
	if spells.IsTwoHanded(pair.Left) && !canCostHP(pair.Left) {
		pair.Right = duel.NoSpell
	}
	left, right := standIn(pair.Left), standIn(pair.Right)
	pair = spells.Pair{Left: max(left, right), Right: min(left, right)}
	if !slices.Contains(s.pairs, pair) {
		s.pairs = append(s.pairs, pair)
	}
}

// canCast reports whether any of a source's choices has one of the spells.
func (s source) canCast(wanted ...duel.Spell) bool {
	return slices.ContainsFunc(s.pairs, func(pair spells.Pair) bool {
		return slices.Contains(wanted, pair.Left) || slices.Contains(wanted, pair.Right)
	})
}

// standIn returns Shield in place of any spell that cannot cost the viewer hit points, so that all of those are tried
// only once. Such a spell cannot be left out, since Delayed Effect may take it and so let the other hand's spell go.
func standIn(spell duel.Spell) duel.Spell {
	if spell == duel.NoSpell || canCostHP(spell) {
		return spell
	}
	return duel.Shield
}

// canCostHP reports whether another wizard's spell can add to what the viewer loses in the set in which it lands.
// A mind spell can, by cancelling one that the viewer casts at a monster.
func canCostHP(spell duel.Spell) bool {
	switch spell {
	case duel.FingerOfDeath, duel.RaiseDead, duel.CounterSpell, duel.MagicMirror, duel.RemoveEnchantment,
		duel.DispelMagic:
		return true
	default:
		return spells.Damage(spell) > 0 || spells.IsSummons(spell) || spells.IsMind(spell)
	}
}
