package hands

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// A State is everything that decides which spells a wizard's hands can finish.
type State struct {
	// Matcher knows the spells of the duel's rule set. It must not be nil.
	Matcher *Matcher
	History History
	// SpentLightning says that the wizard has used his one Quick Lightning.
	SpentLightning bool
	// Last is the gestures that the wizard last really made.
	Last duel.Gestures
	// Ahead holds the binding of each coming set of gestures, the next set first. Sets past its end are free.
	Ahead []Binding

	surrenders surrenderLimit
}

// A surrenderLimit says which gestures of a [Prospect] may be a certain surrender.
type surrenderLimit uint8

const (
	anyGesture surrenderLimit = iota
	onlyLastGesture
	noGesture
)

// UntilSurrender returns the state without the prospects that a certain surrender would cut short. A spell whose last
// gesture is the surrender is still cast, and so remains.
func (s State) UntilSurrender() State {
	s.surrenders = onlyLastGesture
	return s
}

// WithoutSurrender returns the state with only the prospects that the wizard may finish and stay in the duel.
func (s State) WithoutSurrender() State {
	s.surrenders = noGesture
	return s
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
func (s State) Completed() spells.Offer { return s.Matcher.Completed(s.History, s.SpentLightning) }

// Next returns the binding of the next set of gestures.
func (s State) Next() Binding {
	next := s.bindingAhead(0)
	next.Last = s.Last
	return next
}

// bindingAhead returns the binding of the set of gestures that comes after so many others. It leaves Last empty.
func (s State) bindingAhead(sets int) Binding {
	var binding Binding
	if sets < len(s.Ahead) {
		binding = s.Ahead[sets]
	}
	binding.Rules = s.Matcher.gestureRules
	return binding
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

// BindingOf returns the binding that a mind spell puts on a wizard under the classic rules, with as much of its
// hand and gesture as the viewer knows. It leaves Binding.Last empty.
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
