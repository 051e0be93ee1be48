package rulesets

// This file says what a viewer knows of Paralysis and Charm Person, under rules that have the caster name the hand with
// his next orders. Such a spell binds nobody in a set of gestures in which its caster takes no part.

import (
	"cmp"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
)

// NamesHandOf reports whether the viewer's coming orders name the hand that a mind spell binds on a wizard.
func NamesHandOf(v *duel.View, wizard duel.ID) bool {
	if v.You == duel.Nobody || !views.AwaitsGestures(v, v.You) || !views.AwaitsGestures(v, wizard) {
		return false
	}
	subject := v.Being(wizard)
	return MindSpellNow(v, subject).Caster == v.You && subject.HeldHand == duel.NoHand
}

// FreestHandState is like [HandState], but leaves out each binding that may lapse because its caster does not gesture.
// So it allows whatever the hands can really do.
func FreestHandState(v *duel.View, wizard duel.ID) hands.State {
	state := HandState(v, wizard)
	if !Of(v).takesOrders {
		return state
	}
	for i, binding := range state.Ahead {
		isSure := i == 0 && views.AwaitsGestures(v, wizard) && isCasterSureToAct(v, v.Being(wizard))
		if spells.BindsHand(binding.Spell) && !isSure {
			state.Ahead[i] = hands.Binding{}
		}
	}
	return state
}

// isCasterSureToAct reports whether the caster of the spell that [HandState] shows binding a wizard's hand in the
// current set of gestures must be taking part in that set.
func isCasterSureToAct(v *duel.View, wizard *duel.Being) bool {
	isIdle := func(other duel.Being) bool { return !views.Acts(v, other.ID) }
	return MindSpellNow(v, wizard).Caster != duel.Nobody || wizard.HeldHand != duel.NoHand ||
		!slices.ContainsFunc(v.Wizards(), isIdle)
}

// OrderedHandState returns a state of a wizard's hands with the hand and the gesture that the viewer's orders bind, if
// they bind any. Nil orders give the usual answer.
func OrderedHandState(v *duel.View, wizard duel.ID, state hands.State, orders *duel.Orders) hands.State {
	if !NamesHandOf(v, wizard) {
		return state
	}
	order := duel.BindingOrder{Hand: duel.Left}
	for _, given := range cmp.Or(orders, &duel.Orders{}).Bindings {
		if given.Subject == wizard {
			order = given
		}
	}
	state.Ahead = slices.Clone(state.Ahead)
	state.Ahead[0].Hand = order.Hand
	state.Ahead[0].Gesture = order.Gesture
	return state
}
