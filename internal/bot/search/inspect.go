package search

import (
	"spellcast/duel"
	"spellcast/internal/game/rules"
)

// This file exports what package advice needs in order to play the search's moves through the referee.

// KnownSecrets returns each wizard's secrets as far as a view shows them, in seat order.
// It takes unseen gestures to be nothing, and guesses a hidden banked spell.
func KnownSecrets(view *duel.View) []rules.Secrets { return allKnownSecrets(view) }

// CharmedGesture returns the gesture that the move gives to the hand of an enemy whom the viewer has charmed.
func (m RatedMove) CharmedGesture() duel.Gesture {
	if m.move.ForcePalm {
		return duel.Palm
	}
	return duel.Nothing
}
