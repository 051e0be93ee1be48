package gameui

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"spellcast/internal/game/narrate"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// monospace measures every character as half as wide as the font is high.
type monospace struct{}

func (monospace) Width(text string, font scene.Font) float64 {
	return float64(utf8.RuneCountInString(text)) * font.Size / 2
}

func TestADamageFigureNeverWrapsAlone(t *testing.T) {
	const size = 14
	gui := &widget.GUI{Measurer: monospace{}}
	random := rand.New(rand.NewPCG(1, 2))
	word := func() string { return strings.Repeat("я", 1+random.IntN(24)) }
	withoutSpaces := func(text string) string { return strings.ReplaceAll(text, " ", "") }
	for range 5000 {
		name := narrate.Phrase{{Text: word() + " " + word(), Style: narrate.BeingName, Side: 1}}
		amount := 1 + random.IntN(15)
		phrase := []narrate.Phrase{
			narrate.Format("{} hits {}.{}", name, name, narrate.Phrase{{Text: " −12", Style: narrate.Harm}}),
			narrate.Format("{} is cured.{}", name, narrate.Phrase{{Text: " +2", Style: narrate.Cure}}),
			narrate.Format("{} will lose {}.", name, narrate.HarmFigure(amount)),
			narrate.Format("Damage to {}: {}", name, narrate.HarmFigure(amount)),
		}[random.IntN(4)]
		width := 70 + 300*random.Float64()

		var whole strings.Builder
		for _, line := range WrapPhrase(gui, phrase, size, width) {
			start := whole.Len()
			for _, span := range line {
				whole.WriteString(span.Text)
			}
			text := whole.String()[start:]
			if strings.ContainsFunc(text, unicode.IsDigit) && !strings.ContainsFunc(text, unicode.IsLetter) {
				t.Fatalf("at a width of %.0f, %q has the line %q", width, phrase, text)
			}
			if widget.RichTextWidth(gui, line, size) > width {
				t.Fatalf("at a width of %.0f, the line %q is too long", width, text)
			}
		}
		if withoutSpaces(whole.String()) != withoutSpaces(phrase.String()) {
			t.Fatalf("%q is wrapped as %q", phrase, whole.String())
		}
	}
}
