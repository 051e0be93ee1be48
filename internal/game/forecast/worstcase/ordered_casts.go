package worstcase

// This file lists what the viewer and the other wizards may cast in the coming set.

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

// A caster is another wizard, with all that he may cast in the coming set.
type caster struct {
	wizard   *duel.Being
	isFriend bool
	// acts is false if the coming set is an extra turn in which he takes no part.
	acts bool
	// awaitsHasteTurn is true if he is hasted, and this turn's haste turn has yet to begin.
	awaitsHasteTurn bool
	choices         []choice
	// spells holds every spell that he may cast in the coming set, or in the haste turn that he awaits.
	spells spells.Set
	// isGuessed is true if the choices rest on something that the viewer does not know.
	isGuessed bool
}

// A choice is what a caster's hands may do in the coming set.
type choice struct {
	// pair holds the spells that they cast. A two-handed spell is listed under the left hand alone.
	pair spells.Pair
	// banked is the spell that Delayed Effect takes from them, or NoSpell.
	banked duel.Spell
	// next holds the spells that they may then complete with one more set of gestures.
	next spells.Offer
}

// castersOf returns every living wizard but the viewer, whose orders may bind their hands.
func castersOf(view *duel.View, orders *duel.Orders) []*caster {
	var casters []*caster
	for i := range view.Wizards() {
		if wizard := &view.Beings[i]; wizard.ID != view.You && wizard.State == duel.Alive {
			casters = append(casters, newCaster(view, wizard, orders))
		}
	}
	return casters
}

func newCaster(view *duel.View, wizard *duel.Being, orders *duel.Orders) *caster {
	turn, freest := view.Now().Turn, rulesets.FreestHandState(view, wizard.ID)
	state := rulesets.OrderedHandState(view, wizard.ID, freest, orders)
	c := &caster{
		wizard:          wizard,
		isFriend:        spells.AreAllies(spells.RosterOf(view), wizard.ID, view.You),
		acts:            views.Acts(view, wizard.ID),
		awaitsHasteTurn: wizard.Under(duel.Haste, turn) && !views.HasHadHasteTurn(view),
		spells:          spells.SetOf(wizard.Bank),
		isGuessed:       wizard.HasBank || freest.Next() != rulesets.HandState(view, wizard.ID).Next(),
	}
	nextAfter := func(history hands.History) spells.Offer {
		return state.Matcher.MayHaveCompleted(history.After(hands.UnseenGestures), state.SpentLightning)
	}
	if !c.acts {
		c.add(choice{next: nextAfter(state.History)})
		return c
	}
	canBank := wizard.Under(duel.DelayedEffect, turn)
	for _, made := range state.PossibleGestures() {
		history := state.History.After(made)
		pairs, isGuessed := possiblePairs(state.Matcher, history, false)
		c.isGuessed = c.isGuessed || isGuessed
		next := nextAfter(history)
		for _, pair := range pairs {
			if spells.TakesBothHands(pair.Left, made) {
				pair.Right = duel.NoSpell
			}
			c.add(choice{pair: pair, next: next})
			for hand := duel.Left; hand <= duel.Right && canBank; hand++ {
				if spell := pair.Of(hand); spell != duel.NoSpell && spell != duel.Stab {
					c.add(choice{pair: pair.With(hand, duel.NoSpell), banked: spell, next: next})
				}
			}
		}
	}
	return c
}

// add adds a choice, or merges it into the one that casts and banks the same spells.
func (c *caster) add(added choice) {
	c.spells |= spells.SetOf(added.pair.Left, added.pair.Right)
	if c.awaitsHasteTurn {
		c.spells |= added.next.Left | added.next.Right | added.next.Both
	}
	i := slices.IndexFunc(c.choices, func(old choice) bool { return old.pair == added.pair && old.banked == added.banked })
	if i < 0 {
		c.choices = append(c.choices, added)
		return
	}
	next := &c.choices[i].next
	next.Left |= added.next.Left
	next.Right |= added.next.Right
	next.Both |= added.next.Both
}

// mostCastsOf returns how many of some spells the caster can cast in the coming set.
func (c *caster) mostCastsOf(wanted spells.Set) int {
	most := 0
	for _, option := range c.choices {
		count := 0
		for _, spell := range [...]duel.Spell{option.pair.Left, option.pair.Right, c.wizard.Bank} {
			if wanted.Has(spell) && c.acts {
				count++
			}
		}
		most = max(most, count)
	}
	return most
}
