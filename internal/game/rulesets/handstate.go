package rulesets

// This file works out from a view what a wizard's hands can do.

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
)

// setsForeseen is how many coming sets of gestures have their bindings worked out. No spell takes more.
const setsForeseen = 8

// HandState returns the state of a wizard's hands as the viewer knows it, ready for the next set that the wizard makes.
func HandState(v *duel.View, wizard duel.ID) hands.State {
	r, b := Of(v), v.Being(wizard)
	state := hands.State{
		Matcher:        r.matcher,
		History:        hands.HistoryOf(b.Moves),
		SpentLightning: b.SpentLightning,
		Last:           r.RepeatedGestures(b),
	}
	if slices.ContainsFunc(b.Effects, func(e duel.Effect) bool { return spells.IsMind(e.Spell) }) {
		state.Ahead = r.bindingsAhead(v, b)
	}
	if b.HeldHand != duel.NoHand && views.AwaitsGestures(v, wizard) && MindSpellNow(v, b).Permanent {
		state.Ahead = withLastingHold(v, b, state)
	}
	return state
}

// MindSpellNow returns the mind spell that lies on a wizard for the current set of gestures, or the zero Effect.
// A haste turn that follows its normal turn is bound by the mind spell of the next.
func MindSpellNow(v *duel.View, wizard *duel.Being) duel.Effect {
	return mindSpellOfSet(v.Now(), wizard, Of(v).HasteTurnsFollow())
}

func mindSpellOfSet(now duel.TurnBegan, wizard *duel.Being, hasteTurnsFollow bool) duel.Effect {
	switch {
	case !spells.MindSpellsBindIn(now.Phase):
		return duel.Effect{}
	case now.Phase == duel.HasteTurn && hasteTurnsFollow:
		return hands.MindSpellIn(wizard, now.Turn+1)
	default:
		return hands.MindSpellIn(wizard, now.Turn)
	}
}

// RepeatedGestures returns the gestures that Amnesia and Paralysis would have a wizard repeat, as the viewer saw them.
func (r *Ruleset) RepeatedGestures(wizard *duel.Being) duel.Gestures {
	if len(wizard.Moves) == 0 {
		return duel.Gestures{}
	}
	last := wizard.Moves[len(wizard.Moves)-1]
	if last.Forgotten || last.Broken && r.gestureRules.AntiSpellErasesLast {
		return duel.Gestures{}
	}
	return last.Gestures
}

// classicBindingsAhead returns the bindings of a wizard's coming sets of gestures, under the classic rules.
func classicBindingsAhead(v *duel.View, wizard *duel.Being) []hands.Binding {
	bindingInTurn := func(turn int) hands.Binding {
		return hands.BindingOf(v, wizard, hands.MindSpellIn(wizard, turn))
	}
	now := v.Now()

	var ahead []hands.Binding
	if views.AwaitsGestures(v, wizard.ID) {
		var current hands.Binding
		if spells.MindSpellsBindIn(now.Phase) {
			current = bindingInTurn(now.Turn)
		}
		ahead = append(ahead, current)
	}
	if now.Phase == duel.HasteTurn { // The normal turn with the same number is still to come.
		ahead = append(ahead, bindingInTurn(now.Turn))
	}

	// If the end of some effect is not known, only one set is foreseen.
	hasUnknownEnd := slices.ContainsFunc(wizard.Effects, func(e duel.Effect) bool {
		return e.Until == 0 && !e.Permanent
	})
	for turn := now.Turn + 1; len(ahead) < setsForeseen; turn++ {
		if hasUnknownEnd && len(ahead) > 0 {
			break
		}
		binding := bindingInTurn(turn)
		ahead = append(ahead, binding)
		if wizard.Under(duel.Haste, turn) {
			ahead = append(ahead, binding)
		}
	}
	return ahead
}

// warlocksBindingsAhead is classicBindingsAhead under the Warlocks rules. There a haste turn follows the normal
// turn, and is bound by the mind spell of the next normal turn.
func warlocksBindingsAhead(v *duel.View, wizard *duel.Being) []hands.Binding {
	now := v.Now()
	var ahead []hands.Binding
	if views.AwaitsGestures(v, wizard.ID) {
		ahead = append(ahead, warlocksBindingNow(v, wizard))
	}
	for turn := now.Turn; len(ahead) < setsForeseen; turn++ {
		next := hands.Binding{Spell: hands.MindSpellIn(wizard, turn+1).Spell, Gesture: duel.Unseen}
		if wizard.Under(duel.Haste, turn) && (turn > now.Turn || !views.HasHadHasteTurn(v)) {
			ahead = append(ahead, next)
		}
		ahead = append(ahead, next)
	}
	return ahead
}

// warlocksBindingNow returns the binding of the current set of gestures. A spell whose caster the viewer does not know
// is taken to bind.
func warlocksBindingNow(v *duel.View, wizard *duel.Being) hands.Binding {
	effect := mindSpellOfSet(v.Now(), wizard, true)
	if effect.Caster != duel.Nobody && !views.Acts(v, effect.Caster) {
		return hands.Binding{}
	}
	return hands.Binding{Spell: effect.Spell, Hand: wizard.HeldHand, Gesture: duel.Unseen}
}
