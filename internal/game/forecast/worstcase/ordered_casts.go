package worstcase

// This file describes what a wizard casts in one set of gestures, and works that out for the viewer.

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/forecast"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
)

// A cast is a spell with its target. The zero cast is no spell at all.
type cast struct {
	spell  duel.Spell
	target duel.Target
}

// casts holds what one wizard casts in a set of gestures. A two-handed spell is in the left hand's slot alone.
type casts [3]cast

// These are the indexes of casts.
const (
	leftSlot = iota
	rightSlot
	bankSlot
)

func slotOf(hand duel.Hand) int { return int(hand - duel.Left) }

func (c casts) has(wanted spells.Set) bool {
	return spells.SetOf(c[leftSlot].spell, c[rightSlot].spell, c[bankSlot].spell)&wanted != 0
}

func (c casts) isAimedAt(target duel.Target) bool {
	return slices.ContainsFunc(c[:], func(one cast) bool { return one.target == target })
}

// subsets returns the casts with each combination of the optional ones left out.
func (c casts) subsets(isOptional func(cast) bool) []casts {
	subsets := []casts{c}
	for slot, one := range c {
		if one.spell == duel.NoSpell || !isOptional(one) {
			continue
		}
		for _, subset := range subsets {
			subset[slot] = cast{}
			subsets = append(subsets, subset)
		}
	}
	return subsets
}

// isMonster reports whether a target is a monster, or a hand that may summon one.
func isMonster(target duel.Target) bool {
	return target.Hand != duel.NoHand || target.Being >= duel.FirstMonster
}

// ownCastsOf returns everything that the viewer's move can come to, whatever a mind spell does to his hands.
func ownCastsOf(view *duel.View, move forecast.Move) []casts {
	if !views.Acts(view, view.You) {
		return []casts{{}}
	}
	state := rulesets.OrderedHandState(view, view.You, rulesets.HandState(view, view.You), move.Orders)
	binding := state.Next()
	var bindings []hands.Binding
	if freest := rulesets.FreestHandState(view, view.You).Next(); freest.Spell != binding.Spell {
		bindings = append(bindings, freest)
	}
	for _, r := range rollsFor(binding) {
		for hand := duel.Left; hand <= duel.Right; hand++ {
			if r.hand == hand || r.hand == duel.NoHand {
				binding.Hand, binding.Gesture = hand, r.gesture
				bindings = append(bindings, binding)
			}
		}
	}
	var outcomes []casts
	for _, b := range bindings {
		made, _ := b.Apply(move.Gestures)
		// The referee offers a spent Quick Lightning too.
		offer := state.Matcher.Completed(state.History.After(made), false)
		if outcome := orderedCasts(view, offer, move.Orders); !slices.Contains(outcomes, outcome) {
			outcomes = append(outcomes, outcome)
		}
	}
	return outcomes
}

// orderedCasts returns what the viewer's orders have him cast from an offer and from his bank.
func orderedCasts(view *duel.View, offer spells.Offer, orders *duel.Orders) casts {
	viewer := view.Being(view.You)
	var own casts
	if orders.Release {
		own[bankSlot] = cast{spell: viewer.Bank, target: duel.Target{Being: viewer.BankSubject}}
	}
	chosen := offer.Fill(orders.Spells)
	if offer.Both.Has(chosen.Left) {
		chosen.Right = duel.NoSpell
	}
	for hand := duel.Left; hand <= duel.Right; hand++ {
		spell := chosen.Of(hand)
		isBanked := orders.Bank == hand && spell != duel.Stab && viewer.Under(duel.DelayedEffect, view.Now().Turn)
		if spell != duel.NoSpell && !isBanked {
			own[slotOf(hand)] = cast{spell: spell, target: forecast.OrderedTarget(view, orders, spell, hand)}
		}
	}
	return own
}
