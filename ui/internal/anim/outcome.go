package anim

import (
	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// An Outcome is what a spell, an attack or a storm did to one being.
type Outcome struct {
	// Being is the being that was reached: the target, or the caster of a spell that a mirror returned.
	Being duel.ID
	// HPChange is negative for damage, and positive for healing.
	HPChange int
	// Failure is why nothing happened, or empty.
	Failure duel.Cause
}

// IsMiss reports whether the spell or the attack went wide, and so reached nobody.
func (o Outcome) IsMiss() bool {
	cause := o.Failure.Spell()
	return cause == duel.Blindness || cause == duel.Invisibility ||
		o.Failure == duel.CauseNoSubject || o.Failure == duel.CauseGone
}

// outcomeOf returns the outcome of an event. It is zero for an event that is not an attack or a storm's hit.
func outcomeOf(event duel.Event) Outcome {
	switch e := event.(type) {
	case duel.Attacked:
		return Outcome{Being: e.Victim, HPChange: -e.Damage, Failure: e.Failure}
	case duel.StormHit:
		return Outcome{Being: e.Victim, HPChange: -e.Damage, Failure: e.Failure}
	default:
		return Outcome{}
	}
}

// castOutcome returns what a spell did to its subject or, if it was reflected, to its caster.
func castOutcome(cast duel.Cast) Outcome {
	result := Outcome{Being: cast.Subject, HPChange: cast.Healing - cast.Damage, Failure: cast.Failure}
	if cast.Returned {
		result.Being = cast.Caster
	}
	// A hackfest server describes a spell in its own words, with no amount, so assume the spell's normal amount.
	if cast.Text != "" && cast.Failure == "" && !spells.IsStorm(cast.Spell) {
		result.HPChange = spells.Healing(cast.Spell) - spells.Damage(cast.Spell)
	}
	return result
}
