package rules

import (
	"hash/maphash"

	"spellcast/internal/game/hands"
)

// WriteState adds the state of the game to a hash, so that a search can tell when it meets a position again. Two games
// with the same setup and the same state play on alike. The game must be between two sets of gestures.
func (g *Game) WriteState(h *maphash.Hash) {
	maphash.WriteComparable(h, g.now)
	maphash.WriteComparable(h, g.roller.rng)
	maphash.WriteComparable(h, g.hasHadHasteTurn)
	for _, b := range g.roster.beings {
		b.tally = tally{} // The next set begins a new tally.
		maphash.WriteComparable(h, b)
	}
	for _, w := range g.roster.wizards {
		// No later rule depends on what enemies have seen, or on the move that is over.
		w.seen, w.move = hands.History{}, move{}
		maphash.WriteComparable(h, w)
	}
	for _, held := range g.casts {
		maphash.WriteComparable(h, held)
	}
}
