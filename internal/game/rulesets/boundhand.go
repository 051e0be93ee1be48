package rulesets

// This file says what a viewer knows of Paralysis and Charm Person, under rules that have the caster name the hand with
// his next orders. Such a spell binds nobody in a set of gestures in which its caster takes no part.

import (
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

// ThreatHandState is like [FreestHandState], but supposes that the caster of a permanent Paralysis does nothing to free
// the hand that it holds. It also leaves out the spells that a certain surrender would cut short.
func ThreatHandState(v *duel.View, wizard duel.ID) hands.State {
	r, state := Of(v), FreestHandState(v, wizard)
	if r.takesOrders && views.IsLastPair(v) { // The caster cannot fall and leave the duel to go on.
		for i, binding := range HandState(v, wizard).Ahead {
			if binding.Hand != duel.NoHand {
				state.Ahead[i] = binding
			}
		}
	}
	isHaste := func(e duel.Effect) bool { return e.Spell == duel.Haste }
	if !r.hasteTurnsFollow && slices.ContainsFunc(v.Being(wizard).Effects, isHaste) {
		return state // A wizard who surrenders in such a haste turn stays until the end of the normal turn.
	}
	return state.UntilSurrender()
}

// withLastingHold returns the bindings of a wizard whose hand a permanent Paralysis is holding. They name that hand
// until somebody can have brought about an extra turn without the caster, after which the caster chooses afresh.
func withLastingHold(v *duel.View, subject *duel.Being, state hands.State) []hands.Binding {
	held := state
	held.Ahead = slices.Repeat(state.Ahead[:1], len(state.Ahead))
	sets, caster := setsUntilExtraTurn(subject, held.UntilSurrender()), MindSpellNow(v, subject).Caster
	for _, other := range v.Wizards() {
		if other.State == duel.Alive && other.ID != subject.ID && other.ID != caster {
			free := hands.State{Matcher: state.Matcher, History: hands.HistoryOf(other.Moves)}
			sets = min(sets, setsUntilExtraTurn(&other, free))
		}
	}
	return slices.Concat(held.Ahead[:sets], state.Ahead[sets:])
}

// setsUntilExtraTurn returns the fewest sets of gestures after which a wizard can have an extra turn by his own means.
// It returns at least 1, and at most setsForeseen.
func setsUntilExtraTurn(wizard *duel.Being, state hands.State) int {
	sets := setsForeseen
	for _, spell := range []duel.Spell{duel.Haste, duel.TimeStop} {
		isSpell := func(e duel.Effect) bool { return e.Spell == spell }
		if wizard.Bank == spell || slices.ContainsFunc(wizard.Effects, isSpell) {
			return 1
		}
		for hand := duel.Left; hand <= duel.Right; hand++ {
			if prospect, ok := state.Progress(hand, spell); ok {
				sets = min(sets, len(prospect.Needs()))
			}
		}
	}
	return sets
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
	order, _ := spells.BindingOrderFor(orders, wizard)
	state.Ahead = slices.Clone(state.Ahead)
	state.Ahead[0].Hand = order.Hand
	state.Ahead[0].Gesture = order.Gesture
	return state
}
