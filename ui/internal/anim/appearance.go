package anim

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/ui/internal/scene"
)

// flipTime is how long another wizard's gesture tiles take to turn over, in seconds.
const flipTime = 0.26

// Shown returns the duel as far as it has been seen. The caller must not change it.
func (t *Timeline) Shown() *duel.View { return &t.shown }

// HP returns the hit points to show for a being, which count each blow from the moment that it lands.
func (t *Timeline) HP(being *duel.Being) int {
	if shown := t.shown.Being(being.ID); shown != nil {
		return t.tally.HP(shown)
	}
	return rulesets.Of(&t.shown).StartingHP(being.Kind)
}

// Shield returns the spell that has been seen to shield a being in this set of gestures, or NoSpell.
func (t *Timeline) Shield(being duel.ID) duel.Spell { return t.tally.Shield(being) }

// LatestEffects returns a being's effects with one for each spell. A spell that is renewed is on the being twice
// until the turn ends, and only the later of the two is returned.
func LatestEffects(being *duel.Being) []duel.Effect {
	var effects []duel.Effect
	for i, effect := range being.Effects {
		isReplacement := func(later duel.Effect) bool { return later.Spell == effect.Spell && !effect.Permanent }
		if !slices.ContainsFunc(being.Effects[i+1:], isReplacement) {
			effects = append(effects, effect)
		}
	}
	return effects
}

// HasLeft reports whether a wizard is out of the duel, and the turn in which he fell has played to its end.
func (t *Timeline) HasLeft(wizard duel.ID) bool { return t.hasLeft[wizard] }

// A LaneState holds everything that the timeline changes in a wizard's lane. The lane looks the same for as long as its
// LaneState is the same, so it serves as the key of a cache.
type LaneState struct {
	hp, version int
	// flipRemaining is the sum, over the wizard's sets of gestures, of the fraction that each has still to turn over.
	flipRemaining float64
}

// LaneState returns the present state of a wizard's lane.
func (t *Timeline) LaneState(wizard *duel.Being) LaneState {
	state := LaneState{hp: t.HP(wizard), version: t.laneVersions[wizard.ID]}
	for i := range t.schedule.beats {
		if beat := &t.schedule.beats[i]; beat.Kind == Reveal {
			state.flipRemaining += 1 - t.Flip(wizard.ID, beat.Set)
		}
	}
	return state
}

// Flip returns how far the tiles of a wizard's gestures in one set have turned over, from 0 (hidden) to 1 (shown). The
// player's own tiles are never face down.
func (t *Timeline) Flip(wizard duel.ID, set int) float64 {
	for i := range t.schedule.beats {
		if beat := &t.schedule.beats[i]; beat.Kind == Reveal && beat.Set == set && wizard != t.shown.You {
			return scene.Progress(t.now, beat.Impact-flipTime/2, flipTime)
		}
	}
	return 1
}

// RaisedHands returns the gestures that a wizard is holding up, and the opacity of their rings and letters. The hands
// stay up from the reveal until the end of the set of gestures.
func (t *Timeline) RaisedHands(wizard duel.ID) (gestures duel.Gestures, opacity float64) {
	const fadeTime = 0.14
	for _, raised := range t.schedule.trackWriters[wizard].raisedHands {
		opacity = scene.Progress(t.now, raised.from-fadeTime, fadeTime) - scene.Progress(t.now, raised.until, fadeTime)
		if opacity > 0 {
			return raised.gestures, opacity
		}
	}
	return duel.Gestures{}, 0
}
