package hands

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
)

// A State is everything that decides which spells a wizard's hands can finish.
type State struct {
	History History
	// SpentLightning says that the wizard has used his one Quick Lightning.
	SpentLightning bool
	// Last is the gestures that the wizard last really made.
	Last duel.Gestures
	// Ahead holds the binding of each coming set of gestures, the next set first. Sets past its end are free.
	Ahead []Binding
}

// After returns the state one set of gestures later.
func (s State) After(made duel.Gestures) State {
	s.History = s.History.After(made)
	s.Last = made
	if len(s.Ahead) > 0 {
		s.Ahead = s.Ahead[1:]
	}
	return s
}

// Completed returns the spells that the latest gestures complete.
func (s State) Completed() spells.Offer { return s.History.Completed(s.SpentLightning) }

// Next returns the binding of the next set of gestures.
func (s State) Next() Binding {
	var next Binding
	if len(s.Ahead) > 0 {
		next = s.Ahead[0]
	}
	next.Last = s.Last
	return next
}

// StateOf returns the state of a wizard's hands as the viewer knows it, ready for the next set that the wizard makes.
func StateOf(v *duel.View, wizard duel.ID) State {
	b := v.Being(wizard)
	state := State{History: HistoryOf(b.Moves), SpentLightning: b.SpentLightning}
	if n := len(b.Moves); n > 0 && !b.Moves[n-1].Forgotten {
		state.Last = b.Moves[n-1].Gestures
	}
	if slices.ContainsFunc(b.Effects, func(e duel.Effect) bool { return spells.IsMind(e.Spell) }) {
		state.Ahead = bindingsAhead(v, b)
	}
	return state
}

// bindingsAhead returns the bindings of a wizard's coming sets of gestures, as far ahead as the longest spell.
func bindingsAhead(v *duel.View, wizard *duel.Being) []Binding {
	bindingInTurn := func(turn int) Binding { return BindingOf(v, wizard, MindSpellIn(wizard, turn)) }
	now := v.Now()

	var ahead []Binding
	if views.AwaitsGestures(v, wizard.ID) {
		var current Binding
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
	for turn := now.Turn + 1; len(ahead) < maxSpellLength; turn++ {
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

// MindSpellIn returns the mind spell that binds a being in the turn with that number, or the zero Effect.
// A mind spell that lasts one turn overrides a permanent one.
func MindSpellIn(b *duel.Being, turn int) duel.Effect {
	var found duel.Effect
	for _, e := range b.Effects {
		if spells.IsMind(e.Spell) && e.ActiveIn(turn) && (found.Spell == duel.NoSpell || !e.Permanent) {
			found = e
		}
	}
	return found
}

// BindingOf returns the binding that a mind spell puts on a wizard, with as much of its hand
// and gesture as the viewer knows. It leaves Binding.Last empty.
func BindingOf(v *duel.View, wizard *duel.Being, mindSpell duel.Effect) Binding {
	binding := Binding{Spell: mindSpell.Spell, Hand: mindSpell.Hand, Gesture: duel.Unseen}
	if !mindSpell.Permanent || mindSpell.Spell == duel.Amnesia || mindSpell.Spell == duel.Fear {
		return binding
	}
	// A permanent spell repeats what it did in its first turn, in which no other spell can have overridden it.
	for _, move := range slices.Backward(wizard.Moves) {
		if v.Turns[move.Set].Turn == mindSpell.From && (move.Forced == duel.Left || move.Forced == duel.Right) {
			binding.Hand = move.Forced
			binding.Gesture = move.Gestures.Of(move.Forced)
		}
	}
	return binding
}
