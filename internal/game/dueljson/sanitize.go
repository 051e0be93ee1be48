package dueljson

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/sys/safetext"
)

// MaxText is the maximum length, in characters, of free text from a server that is shown to the player.
const MaxText = 500

// SanitizeName makes an untrusted name safe to show. It shortens a long name, and replaces an empty one.
func SanitizeName(name string) string {
	name = safetext.Truncate(name, safetext.MaxNameLength)
	if name == "" {
		return "Nameless"
	}
	return name
}

// sanitizeCause makes a cause safe to show. It keeps an unknown cause, which may be from a later version.
func sanitizeCause(cause duel.Cause) duel.Cause {
	return duel.Cause(safetext.Truncate(string(cause), MaxText))
}

// Sanitize returns a copy of an untrusted event in which every name, text and cause is safe to show.
func Sanitize(event duel.Event) duel.Event {
	switch e := event.(type) {
	case duel.Started:
		e.Seats = slices.Clone(e.Seats)
		for i := range e.Seats {
			e.Seats[i].Name = SanitizeName(e.Seats[i].Name)
		}
		return e
	case duel.Cast:
		e.Text = safetext.Truncate(e.Text, MaxText)
		e.Failure = sanitizeCause(e.Failure)
		return e
	case duel.Attacked:
		e.Text = safetext.Truncate(e.Text, MaxText)
		e.Failure = sanitizeCause(e.Failure)
		return e
	case duel.StormHit:
		e.Failure = sanitizeCause(e.Failure)
		return e
	case duel.BankEmptied:
		e.Cause = sanitizeCause(e.Cause)
		return e
	case duel.Disenchanted:
		e.Cause = sanitizeCause(e.Cause)
		return e
	case duel.Fell:
		e.Cause = sanitizeCause(e.Cause)
		return e
	case duel.Noted:
		return duel.Noted{Text: safetext.Truncate(e.Text, MaxText)}
	default:
		return event
	}
}
