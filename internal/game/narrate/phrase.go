// Package narrate puts a duel into words. It turns events into sentences for the window's log, the referee's
// transcript and the hackfest dialect's texts, and it holds the names of things, of their pictures and of their sounds.
package narrate

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"spellcast/duel"
	"spellcast/internal/game/spells"
	"spellcast/internal/sys/safetext"
)

// A Style says what a span of text stands for, so that the window can colour it.
type Style uint8

// The styles of a span.
const (
	Plain     Style = iota
	BeingName       // the name of a wizard or a monster
	SpellName       // the name of a spell
	Harm            // hit points lost
	Cure            // hit points gained
	Message         // a line of chat, which reads in the direction of its own script
	Number          // a number with the space before it, which stays on the line of the word before
)

// A Span is a run of text in one style.
type Span struct {
	Text  string
	Style Style
	// Side is set for a BeingName. It is the wizard who is named, or the master of the monster that is named.
	Side duel.ID
	// Spell is set for a SpellName.
	Spell duel.Spell
	// verbatim marks text whose letter case must not change, such as a name that a player chose.
	verbatim bool
}

// A Phrase is a sentence, or part of a sentence, in styled spans.
type Phrase []Span

// String returns the phrase's text without its styles.
func (p Phrase) String() string {
	var text strings.Builder
	for _, span := range p {
		text.WriteString(span.Text)
	}
	return text.String()
}

// Capitalised returns the phrase with its first letter in upper case, unless it begins with a player's name or other
// verbatim text. It does not modify p.
func (p Phrase) Capitalised() Phrase {
	if len(p) == 0 || p[0].verbatim || p[0].Text == "" {
		return p
	}
	first := p[0]
	letter, size := utf8.DecodeRuneInString(first.Text)
	first.Text = string(unicode.ToTitle(letter)) + first.Text[size:]
	return append(Phrase{first}, p[1:]...)
}

// Text returns plain text as a phrase.
func Text(text string) Phrase { return Phrase{{Text: text}} }

// Spell returns a spell's name as a phrase.
func Spell(s duel.Spell) Phrase { return Phrase{{Text: spells.Name(s), Style: SpellName, Spell: s}} }

// Format returns the template with each "{}" replaced by the next part. It panics if there are too few parts, so text
// from a user belongs in a part and never in the template.
func Format(template string, parts ...Phrase) Phrase {
	var phrase Phrase
	for i, text := range strings.Split(template, "{}") {
		if i > 0 {
			phrase = append(phrase, parts[i-1]...)
		}
		if text != "" {
			phrase = append(phrase, Span{Text: text})
		}
	}
	return phrase
}

// Join returns the phrases one after another, with a separator between each two.
func Join(phrases []Phrase, separator string) Phrase {
	var joined Phrase
	for i, phrase := range phrases {
		if i > 0 {
			joined = append(joined, Span{Text: separator})
		}
		joined = append(joined, phrase...)
	}
	return joined
}

// List returns the items with commas between them and a conjunction before the last, as in "Red, Green or Blue".
func List(items []Phrase, conjunction string) Phrase {
	last := len(items) - 1
	if last < 1 {
		return Join(items, "")
	}
	return Format("{} "+conjunction+" {}", Join(items[:last], ", "), items[last])
}

// HarmFigure returns an amount of damage as a phrase.
func HarmFigure(amount int) Phrase { return Phrase{{Text: strconv.Itoa(amount), Style: Harm}} }

// ErrorSentence returns an error as a sentence for the player: on one line, capitalised, and with a full stop.
func ErrorSentence(err error) Phrase {
	text := strings.TrimSuffix(safetext.Line(err.Error()), ".")
	return Text(text + ".").Capitalised()
}

// verbatim returns plain text as a phrase that Capitalised leaves alone.
func verbatim(text string) Phrase { return Phrase{{Text: text, verbatim: true}} }

// hitPointSuffix returns the " −3" or " +1" that follows a sentence about damage or healing, or nil if both are 0.
func hitPointSuffix(damage, healing int) Phrase {
	switch {
	case damage > 0:
		return Phrase{{Text: " −" + strconv.Itoa(damage), Style: Harm}}
	case healing > 0:
		return Phrase{{Text: " +" + strconv.Itoa(healing), Style: Cure}}
	default:
		return nil
	}
}
