package match

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/record"
)

// dice implements rules.Dice. It notes every roll, and takes the first ones from the header.
// One there that is not legal is passed over, and so the events come out otherwise.
type dice struct {
	match         *Match
	given, rolled []record.Roll
}

func (d *dice) next() (given record.Roll) {
	if len(d.rolled) < len(d.given) {
		given = d.given[len(d.rolled)]
	}
	return given
}

func (d *dice) note(roll record.Roll) {
	roll.Turn, roll.Phase = d.match.game.Turn()
	d.rolled = append(d.rolled, roll)
}

func (d *dice) Gesture(wizard duel.ID, hand duel.Hand, gesture duel.Gesture) (duel.Hand, duel.Gesture) {
	if r := d.next(); (r.Hand == duel.Left || r.Hand == duel.Right) && slices.Contains(hands.ConfusedGestures[:], r.Gesture) {
		hand, gesture = r.Hand, r.Gesture
	}
	d.note(record.Roll{Being: wizard, Hand: hand, Gesture: gesture})
	return hand, gesture
}

func (d *dice) Victim(monster duel.ID, legal []duel.ID, victim duel.ID) duel.ID {
	if r := d.next(); slices.Contains(legal, r.Victim) {
		victim = r.Victim
	}
	d.note(record.Roll{Being: monster, Victim: victim})
	return victim
}
