package match

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/record"
)

// recordingDice implements [rules.Dice]. It keeps every roll of a match, and lets the record's header dictate the
// first rolls. A dictated roll that is not legal is ignored, so the match's events then differ from the record's.
type recordingDice struct {
	match *Match
	// preset holds the rolls that the header dictates.
	preset []record.Roll
	// rolled holds the rolls that have counted so far.
	rolled []record.Roll
}

// nextPreset returns what the header dictates for the next roll, or the zero Roll if it dictates nothing.
func (d *recordingDice) nextPreset() record.Roll {
	if len(d.rolled) >= len(d.preset) {
		return record.Roll{}
	}
	return d.preset[len(d.rolled)]
}

// add stamps a roll with the current turn and keeps it.
func (d *recordingDice) add(roll record.Roll) {
	roll.Turn, roll.Phase = d.match.game.Turn()
	d.rolled = append(d.rolled, roll)
}

// Gesture implements [rules.Dice].
func (d *recordingDice) Gesture(wizard duel.ID, hand duel.Hand, gesture duel.Gesture) (duel.Hand, duel.Gesture) {
	preset := d.nextPreset()
	isOneHand := preset.Hand == duel.Left || preset.Hand == duel.Right
	if isOneHand && slices.Contains(d.match.game.Rules().ConfusedGestures(), preset.Gesture) {
		hand, gesture = preset.Hand, preset.Gesture
	}
	d.add(record.Roll{Being: wizard, Hand: hand, Gesture: gesture})
	return hand, gesture
}

// Victim implements [rules.Dice].
func (d *recordingDice) Victim(monster duel.ID, legal []duel.ID, victim duel.ID) duel.ID {
	if preset := d.nextPreset(); slices.Contains(legal, preset.Victim) {
		victim = preset.Victim
	}
	d.add(record.Roll{Being: monster, Victim: victim})
	return victim
}
