package botkit

import (
	"math/rand/v2"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
)

// dice implements rules.Dice with rolls that come from a simulation's seed.
type dice struct {
	rng *rand.Rand
	// gestures lists the gestures that Confusion can force.
	gestures []duel.Gesture
	viewer   duel.ID
	// made is the move that the viewer has already made in the current set, or nil. Its roll is repeated.
	made *duel.Move
}

func newDice(seed uint64, view *duel.View) *dice {
	return &dice{rng: rand.New(rand.NewPCG(seed, 0)), gestures: rulesets.Of(view).ConfusedGestures(), viewer: view.You}
}

func (d *dice) Gesture(wizard duel.ID, _ duel.Hand, _ duel.Gesture) (duel.Hand, duel.Gesture) {
	if wizard == d.viewer && d.made != nil {
		return d.made.Forced, d.made.Gestures.Of(d.made.Forced)
	}
	return duel.Left + duel.Hand(d.rng.IntN(2)), d.gestures[d.rng.IntN(len(d.gestures))]
}

func (d *dice) Victim(_ duel.ID, legal []duel.ID, _ duel.ID) duel.ID {
	return legal[d.rng.IntN(len(legal))]
}
