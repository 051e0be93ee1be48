// Package damage adds up the harm in a duel's events: a [Ledger] over the whole duel, by source, and a [Tally] within
// the current set of gestures.
package damage

import "spellcast/duel"

// Of returns the being that an event reports damage to, and the amount. The amount is 0 for any other event.
func Of(event duel.Event) (victim duel.ID, amount int) {
	switch e := event.(type) {
	case duel.Cast:
		return reachedBy(e), e.Damage
	case duel.StormHit:
		return e.Victim, e.Damage
	case duel.Attacked:
		return e.Victim, e.Damage
	default:
		return duel.Nobody, 0
	}
}

// reachedBy returns the being that a spell reached: its subject, or its caster if a mirror returned it.
func reachedBy(cast duel.Cast) duel.ID {
	if cast.Returned {
		return cast.Caster
	}
	return cast.Subject
}
