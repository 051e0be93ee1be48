// Package narrate turns events into sentences, for the window's log, the
// referee's account and the texts of the hackfest dialect.
package narrate

import (
	"strconv"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/spells"
	"spellcast/internal/sys/safetext"
)

// A Style says what part a span plays in its sentence.
type Style uint8

// The styles.
const (
	Plain Style = iota
	BeingName
	SpellName
	Harm
	Cure
)

// A Span is a run of text in one style.
type Span struct {
	Text  string
	Style Style
	// Side is the wizard who is named, or whose monster is.
	Side duel.ID
	// Spell is the one that is named.
	Spell duel.Spell
	// verbatim marks a name whose letter case is its owner's to choose.
	verbatim bool
}

// A Phrase is a sentence or a part of one.
type Phrase []Span

func (p Phrase) String() string {
	var text strings.Builder
	for _, span := range p {
		text.WriteString(span.Text)
	}
	return text.String()
}

// Text returns plain text as a phrase.
func Text(text string) Phrase { return Phrase{{Text: text}} }

// Spell returns a spell's name as a phrase.
func Spell(s duel.Spell) Phrase { return Phrase{{Text: spells.Name(s), Style: SpellName, Spell: s}} }

// Format fills each "{}" of the template with the next part.
func Format(template string, parts ...Phrase) Phrase {
	var p Phrase
	for i, text := range strings.Split(template, "{}") {
		if i > 0 {
			p = append(p, parts[i-1]...)
		}
		if text != "" {
			p = append(p, Span{Text: text})
		}
	}
	return p
}

// Capitalised returns the phrase as the start of a sentence.
func (p Phrase) Capitalised() Phrase {
	if len(p) == 0 || p[0].verbatim || p[0].Text == "" {
		return p
	}
	first := p[0]
	first.Text = strings.ToUpper(first.Text[:1]) + first.Text[1:]
	return append(Phrase{first}, p[1:]...)
}

func verbatim(text string) Phrase { return Phrase{{Text: text, verbatim: true}} }

func figure(damage, healing int) Phrase {
	switch {
	case damage > 0:
		return Phrase{{Text: " −" + strconv.Itoa(damage), Style: Harm}}
	case healing > 0:
		return Phrase{{Text: " +" + strconv.Itoa(healing), Style: Cure}}
	default:
		return nil
	}
}

// Count returns a number with its noun, such as "1 turn" or "3 turns".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// KindName returns what a kind of being is called, such as "fire elemental".
func KindName(k duel.Kind) string { return strings.ReplaceAll(k.String(), "-", " ") }

func withArticle(noun string) string {
	if strings.ContainsRune("aeiou", rune(noun[0])) {
		return "an " + noun
	}
	return "a " + noun
}

var gestureNames = [...]string{"Nothing", "Fingers", "Palm", "Snap", "Wave", "Digit", "Clap", "Stab", "Unseen"}

// GestureName returns what a gesture is called.
func GestureName(g duel.Gesture) string { return gestureNames[g] }

var conditions = map[duel.Spell]string{
	duel.Amnesia:       "forgetful",
	duel.Confusion:     "confused",
	duel.CharmPerson:   "charmed",
	duel.Paralysis:     "paralysed",
	duel.Fear:          "afraid",
	duel.Protection:    "protected",
	duel.ResistHeat:    "heatproof",
	duel.ResistCold:    "coldproof",
	duel.Disease:       "diseased",
	duel.Poison:        "poisoned",
	duel.Blindness:     "blind",
	duel.Invisibility:  "invisible",
	duel.Haste:         "hasted",
	duel.DelayedEffect: "delaying",
	duel.Permanency:    "extending",
}

// Condition returns the one word for a being under an enchantment, such as "blind".
func Condition(s duel.Spell) string {
	if word, ok := conditions[s]; ok {
		return word
	}
	return "enchanted"
}

// ErrorSentence turns an error into something to show the player.
func ErrorSentence(err error) Phrase {
	return Text(strings.TrimSuffix(safetext.Line(err.Error()), ".") + ".").Capitalised()
}
