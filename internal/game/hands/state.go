package hands

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
)

// State is all that bears on what a wizard's hands can finish.
type State struct {
	History        History
	SpentLightning bool
	// Last is the gestures that he last really made, and Ahead what binds his coming sets. Those past its end are free.
	Last  duel.Gestures
	Ahead []Binding
}

// After returns the hands one set of gestures later.
func (h State) After(g duel.Gestures) State {
	h.History, h.Last, h.Ahead = h.History.After(g), g, h.Ahead[min(1, len(h.Ahead)):]
	return h
}

// Completed returns the spells that the latest gestures complete.
func (h State) Completed() spells.Offer { return h.History.Completed(h.SpentLightning) }

// Next returns what binds the coming set of gestures.
func (h State) Next() Binding {
	var next Binding
	if len(h.Ahead) > 0 {
		next = h.Ahead[0]
	}
	next.Last = h.Last
	return next
}

// StateOf returns a wizard's hands as the viewer knows them, ready for the next set that he makes.
func StateOf(v *duel.View, wizard duel.ID) State {
	b := v.Being(wizard)
	h := State{History: HistoryOf(b.Moves), SpentLightning: b.SpentLightning}
	if n := len(b.Moves); n > 0 && !b.Moves[n-1].Forgotten {
		h.Last = b.Moves[n-1].Gestures
	}
	if !slices.ContainsFunc(b.Effects, func(e duel.Effect) bool { return spells.IsMind(e.Spell) }) {
		return h
	}

	now := v.Now()
	if views.AwaitsGestures(v, wizard) {
		h.Ahead = append(h.Ahead, bindingIn(v, b, now.Turn))
		if now.Phase == duel.StoppedTurn {
			h.Ahead[0] = Binding{}
		}
	}
	if now.Phase == duel.HasteTurn {
		h.Ahead = append(h.Ahead, bindingIn(v, b, now.Turn))
	}
	for turn := now.Turn + 1; len(h.Ahead) < longest; turn++ {
		next := bindingIn(v, b, turn)
		// An effect with no known end is counted on for one set and no more.
		if len(h.Ahead) > 0 && slices.ContainsFunc(b.Effects, func(e duel.Effect) bool { return e.Until == 0 && !e.Permanent }) {
			break
		}
		if h.Ahead = append(h.Ahead, next); b.Under(duel.Haste, turn) {
			h.Ahead = append(h.Ahead, next)
		}
	}
	return h
}

// MindSpellIn returns the mind spell that binds a being in the turn with that number: a passing one before a permanent one.
func MindSpellIn(b *duel.Being, turn int) (mind duel.Effect) {
	for _, e := range b.Effects {
		if spells.IsMind(e.Spell) && e.ActiveIn(turn) && (mind.Spell == duel.NoSpell || !e.Permanent) {
			mind = e
		}
	}
	return mind
}

func bindingIn(v *duel.View, b *duel.Being, turn int) Binding {
	return BindingOf(v, b, MindSpellIn(b, turn))
}

// BindingOf returns the hold that a mind spell has on a wizard, as far as the viewer has seen it settled.
func BindingOf(v *duel.View, b *duel.Being, mind duel.Effect) Binding {
	binding := Binding{Spell: mind.Spell, Hand: mind.Hand, Gesture: duel.Unseen}
	if !mind.Permanent || mind.Spell == duel.Amnesia || mind.Spell == duel.Fear {
		return binding
	}
	// A permanent spell repeats what it did in its first turn, which nothing can have overridden.
	for _, move := range slices.Backward(b.Moves) {
		if v.Turns[move.Set].Turn == mind.From && (move.Forced == duel.Left || move.Forced == duel.Right) {
			binding.Hand, binding.Gesture = move.Forced, move.Gestures.Of(move.Forced)
		}
	}
	return binding
}
