// Package views answers questions about a [duel.View] that several packages need to ask.
package views

import (
	"slices"

	"spellcast/duel"
)

// HasMoved reports whether the viewer has seen a wizard's gestures for the current set.
func HasMoved(v *duel.View, wizard duel.ID) bool { return CurrentMove(v, wizard) != nil }

// CurrentMove returns a wizard's move in the current set of gestures, or nil if the viewer has not seen it yet.
func CurrentMove(v *duel.View, wizard duel.ID) *duel.Move {
	moves := v.Being(wizard).Moves
	if n := len(moves); n > 0 && moves[n-1].Set == len(v.Turns)-1 {
		return &moves[n-1]
	}
	return nil
}

// AwaitsGestures reports whether a wizard takes the current set of gestures, and has yet to be seen making it.
func AwaitsGestures(v *duel.View, wizard duel.ID) bool {
	if v.Over || len(v.Turns) == 0 || HasMoved(v, wizard) {
		return false
	}
	return Acts(v, wizard)
}

// Acts reports whether a being takes part in the current set of gestures.
func Acts(v *duel.View, id duel.ID) bool {
	now := v.Now()
	return v.Being(id).State == duel.Alive && (now.Phase == duel.NormalTurn || slices.Contains(now.Actors, id))
}

// Clone returns a copy of a view that later events leave alone.
func Clone(v *duel.View) *duel.View {
	c := *v
	c.Turns, c.Casts, c.Beings = slices.Clone(v.Turns), slices.Clone(v.Casts), slices.Clone(v.Beings)
	for i := range c.Beings {
		b := &c.Beings[i]
		b.Moves, b.Effects = slices.Clone(b.Moves), slices.Clone(b.Effects)
	}
	return &c
}
