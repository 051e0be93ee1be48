package dueljson

import (
	"cmp"
	"slices"

	"spellcast/duel"
	"spellcast/internal/sys/safetext"
)

// MaxText is the most characters of a server's own words that are shown.
const MaxText = 500

// SanitizeName makes a name from elsewhere safe to show.
func SanitizeName(name string) string {
	return cmp.Or(safetext.Truncate(name, safetext.MaxNameLength), "Nameless")
}

// cleanCause keeps one that it does not know, which may be from a later version.
func cleanCause(c duel.Cause) duel.Cause { return duel.Cause(safetext.Truncate(string(c), MaxText)) }

// Sanitize makes the texts in an event safe to show.
func Sanitize(event duel.Event) duel.Event {
	switch e := event.(type) {
	case duel.Started:
		e.Seats = slices.Clone(e.Seats)
		for i := range e.Seats {
			e.Seats[i].Name = SanitizeName(e.Seats[i].Name)
		}
		return e
	case duel.Cast:
		e.Text, e.Failure = safetext.Truncate(e.Text, MaxText), cleanCause(e.Failure)
		return e
	case duel.Attacked:
		e.Text, e.Failure = safetext.Truncate(e.Text, MaxText), cleanCause(e.Failure)
		return e
	case duel.StormHit:
		e.Failure = cleanCause(e.Failure)
		return e
	case duel.BankEmptied:
		e.Cause = cleanCause(e.Cause)
		return e
	case duel.Disenchanted:
		e.Cause = cleanCause(e.Cause)
		return e
	case duel.Fell:
		e.Cause = cleanCause(e.Cause)
		return e
	case duel.Noted:
		return duel.Noted{Text: safetext.Truncate(e.Text, MaxText)}
	default:
		return event
	}
}
