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

// HasUnseenMove reports whether any of a wizard's gestures were hidden from the viewer.
func HasUnseenMove(wizard *duel.Being) bool {
	return slices.ContainsFunc(wizard.Moves, func(move duel.Move) bool { return move.Gestures.Left == duel.Unseen })
}

// AwaitsGestures reports whether a wizard takes part in the current set of gestures,
// and the viewer has yet to see his move.
func AwaitsGestures(v *duel.View, wizard duel.ID) bool {
	if v.Over || len(v.Turns) == 0 || HasMoved(v, wizard) {
		return false
	}
	return Acts(v, wizard)
}

// Acts reports whether a being takes part in the current set of gestures. Every living being takes
// part in a normal turn, but only some in a haste turn or a stopped turn.
func Acts(v *duel.View, id duel.ID) bool {
	now := v.Now()
	return v.Being(id).State == duel.Alive && (now.Phase == duel.NormalTurn || slices.Contains(now.Actors, id))
}

// IsLastPair reports whether at most two wizards are alive, so that the duel ends when either leaves it.
func IsLastPair(v *duel.View) bool {
	living := 0
	for _, wizard := range v.Wizards() {
		if wizard.State == duel.Alive {
			living++
		}
	}
	return living <= 2
}

// HasHadHasteTurn reports whether a haste turn with the current turn's number has begun.
func HasHadHasteTurn(v *duel.View) bool {
	for _, set := range slices.Backward(v.Turns) {
		if set.Turn != v.Now().Turn {
			break
		}
		if set.Phase == duel.HasteTurn {
			return true
		}
	}
	return false
}

// Clone returns a copy of a view. Applying events to either one does not change the other.
func Clone(v *duel.View) *duel.View {
	clone := *v
	clone.Turns = slices.Clone(v.Turns)
	clone.Casts = slices.Clone(v.Casts)
	clone.Beings = slices.Clone(v.Beings)
	for i := range clone.Beings {
		b := &clone.Beings[i]
		b.Moves = slices.Clone(b.Moves)
		b.Effects = slices.Clone(b.Effects)
	}
	return &clone
}
