package pages

import (
	"fmt"
	"math"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"spellcast/internal/game/narrate"
	"spellcast/internal/net/clubwire"
)

// formatDate returns the day of a time in UTC, such as "2 Jan 2027".
func formatDate(t time.Time) string { return t.UTC().Format("2 Jan 2006") }

// formatDateAndTime returns a text such as "2 Jan 2027, 14:05 UTC".
func formatDateAndTime(t time.Time) string { return t.UTC().Format("2 Jan 2006, 15:04 MST") }

// termsText returns a text such as "Rated · Classic · 3 days a turn".
func termsText(terms clubwire.Terms) string {
	stakes := "Unrated"
	if terms.Rated {
		stakes = "Rated"
	}
	turnTime := time.Duration(terms.TurnSeconds)*time.Second + time.Duration(terms.DaysPerTurn)*24*time.Hour
	pace := strings.ReplaceAll(narrate.FormatDuration(turnTime.Seconds()), " ", "\u00a0") + " a turn"
	return strings.Join([]string{stakes, narrate.DescribeRules(terms.Rules), pace}, " · ")
}

// isolate keeps a right-to-left name from reordering the plain text around it, as the bdi element does in markup.
func isolate(name string) string { return "\u2068" + name + "\u2069" }

// sentence turns a clause in lower case, such as the text of an error, into a sentence.
func sentence(clause string) string {
	first, size := utf8.DecodeRuneInString(clause)
	return string(unicode.ToUpper(first)) + strings.TrimSuffix(clause[size:], ".") + "."
}

// countOf returns a number with its noun, such as "1 turn" or "2 turns".
func countOf(number int, noun string) string {
	if number != 1 {
		noun += "s"
	}
	return fmt.Sprint(number, "\u00a0", noun)
}

func round(rating float64) int { return int(math.Round(rating)) }

// A ratingChange is what one duel did to a rating, in whole points.
type ratingChange struct{ Before, After int }

// Difference returns the change with its sign, such as "+12".
func (c ratingChange) Difference() string { return narrate.FormatSigned(c.After - c.Before) }

// IsLoss reports whether the rating fell.
func (c ratingChange) IsLoss() bool { return c.After < c.Before }

// spanClass returns the CSS class of a span of narration, or "" for plain text.
func spanClass(span narrate.Span) string {
	switch span.Style {
	case narrate.BeingName:
		return fmt.Sprint("side-", int(span.Side))
	case narrate.SpellName:
		return "spell"
	case narrate.Harm:
		return "harm"
	case narrate.Cure:
		return "gain"
	default:
		return ""
	}
}
