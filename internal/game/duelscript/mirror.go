package duelscript

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/spells"
)

// Mirrored returns a copy of the script in which a wizard's hands have swapped their gestures, and every choice that
// names one of those hands names the other.
func (s *Script) Mirrored(wizard duel.ID) *Script {
	var usesBothHands []bool
	// A script that fails still shows how the hands were used in its earlier sets.
	_, _ = s.Play(0, func(o Outcome) { usesBothHands = append(usesBothHands, castsWithBothHands(wizard, o.Entries)) })

	mirrored, sets := s.cloneForEditing()
	for n, set := range sets {
		gestures := &set.cells[wizard-1].gestures
		gestures.Left, gestures.Right = gestures.Right, gestures.Left
		set.indexOf = map[choiceKey]int{}
		for i, c := range set.choices {
			isAboutBothHands := n < len(usesBothHands) && usesBothHands[n] && c.isAboutOwnSpell()
			set.choices[i] = c.withTargetMirrored(wizard)
			if c.being == wizard && !isAboutBothHands {
				set.choices[i].hand = otherHand(c.hand)
				set.choices[i].answer.Hand = otherHand(c.answer.Hand)
			}
			set.indexOf[set.choices[i].choiceKey] = i
		}
	}
	return mirrored
}

// castsWithBothHands reports whether a wizard's two hands do one thing in a set's entries: a two-handed spell, or a
// stab with two knives. The notation then files that thing under a fixed hand.
func castsWithBothHands(wizard duel.ID, entries []rules.Entry) bool {
	var made duel.Gestures
	for _, entry := range entries {
		if gestured, ok := entry.Event.(duel.Gestured); ok && gestured.Wizard == wizard {
			made = gestured.Gestures
		}
	}
	return made == duel.Gestures{Left: duel.Knife, Right: duel.Knife} ||
		slices.ContainsFunc(entries, func(entry rules.Entry) bool {
			switch event := entry.Event.(type) {
			case duel.Cast:
				return event.Caster == wizard && event.Hand == duel.BothHands && !event.Held
			case duel.Banked:
				return event.Wizard == wizard && spells.TakesBothHands(event.Spell, made)
			default:
				return false
			}
		})
}

// isAboutOwnSpell reports whether the choice's hand stands for the spell that the hand casts.
func (c choice) isAboutOwnSpell() bool {
	return c.kind == choiceSpell || c.kind == choiceSubject || c.kind == choiceBank || c.kind == choiceExtend
}

// withTargetMirrored returns the choice aimed at a wizard's other hand, if it is aimed at one of that wizard's hands.
func (c choice) withTargetMirrored(wizard duel.ID) choice {
	if c.target.Being == wizard {
		c.target.Hand = otherHand(c.target.Hand)
	}
	return c
}

// otherHand swaps the left hand and the right, and leaves NoHand as it is.
func otherHand(hand duel.Hand) duel.Hand {
	if hand == duel.NoHand {
		return hand
	}
	return hand.Other()
}
