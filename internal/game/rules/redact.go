package rules

import (
	"fmt"
	"slices"

	"spellcast/duel"
)

// A Redaction says which parts of an event are hidden from a viewer who is not trusted with it.
type Redaction uint8

// The redactions.
const (
	// RedactUsual hides gestures, the hand of a cast, a banked spell, and the hand and the caster of an effect.
	RedactUsual Redaction = iota
	// RedactCaster hides the caster of a spell too, and the whole cast if it never reached a subject.
	RedactCaster
	// RedactOnlyGestures hides gestures, but not which hand a mind spell moved.
	RedactOnlyGestures
	// RedactOnlySubject hides the subject of a banked spell, but not the spell.
	RedactOnlySubject
)

var redactionNames = []string{"usual", "caster", "only-gestures", "only-subject"}

// MarshalText returns the name that a record gives the redaction.
func (r Redaction) MarshalText() ([]byte, error) { return []byte(redactionNames[r]), nil }

// UnmarshalText parses the text that MarshalText returns.
func (r *Redaction) UnmarshalText(text []byte) error {
	i := slices.Index(redactionNames, string(text))
	if i < 0 {
		return fmt.Errorf("%.40q is not a way to hide an event", text)
	}
	*r = Redaction(i)
	return nil
}

// redact returns an event without its secrets. It returns nil for a kind of event
// that has no redacted form, so that a mistake cannot leak a secret.
func redact(event duel.Event, redaction Redaction) duel.Event {
	switch event := event.(type) {
	case duel.Gestured:
		event.Gestures = duel.Gestures{Left: duel.Unseen, Right: duel.Unseen}
		if redaction != RedactOnlyGestures {
			event.Forced = duel.NoHand
		}
		return event
	case duel.Cast:
		event.Hand = duel.NoHand
		event.Held = false
		if redaction == RedactCaster {
			return withoutCaster(event)
		}
		return event
	case duel.Banked:
		event.Subject = duel.Nobody
		if redaction != RedactOnlySubject {
			event.Spell = duel.NoSpell
		}
		return event
	case duel.Enchanted:
		event.Effect.Hand = duel.NoHand
		event.Effect.Caster = duel.Nobody
		return event
	default:
		return nil
	}
}

// unnoticedFailures are the ways for a spell to fail before it reaches a subject, so that it leaves no trace.
var unnoticedFailures = []duel.Cause{
	duel.CauseNoSubject, duel.CauseGone, duel.CauseUsed,
	duel.Because(duel.Blindness), duel.Because(duel.Invisibility), duel.Because(duel.DispelMagic),
}

// withoutCaster returns what a cast shows of itself to a viewer who knows only its effect, or nil if it has none. A
// stab shows its maker, and so does a spell that a mirror sends back to him.
func withoutCaster(cast duel.Cast) duel.Event {
	switch {
	case cast.Spell == duel.Stab:
		return cast
	case slices.Contains(unnoticedFailures, cast.Failure):
		return nil
	case cast.Returned:
		return cast
	default:
		cast.Caster = duel.Nobody
		cast.Released = false
		return cast
	}
}
