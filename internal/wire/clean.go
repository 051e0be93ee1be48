package wire

import (
	"cmp"
	"slices"

	"spellcast/duel"
	"spellcast/internal/plain"
)

// MaxText is the most characters of a server's own words that are shown.
const MaxText = 500

// CleanName makes a name from elsewhere safe to show.
func CleanName(name string) string { return cmp.Or(plain.Clip(name, plain.MaxName), "Nameless") }

// Clean makes the texts in an event safe to show.
func Clean(event duel.Event) duel.Event {
	switch e := event.(type) {
	case duel.Started:
		e.Seats = slices.Clone(e.Seats)
		for i := range e.Seats {
			e.Seats[i].Name = CleanName(e.Seats[i].Name)
		}
		return e
	case duel.Cast:
		e.Text = plain.Clip(e.Text, MaxText)
		return e
	case duel.Attacked:
		e.Text = plain.Clip(e.Text, MaxText)
		return e
	case duel.Noted:
		return duel.Noted{Text: plain.Clip(e.Text, MaxText)}
	default:
		return event
	}
}
