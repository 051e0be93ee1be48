// Package gameui draws the game's own things for every screen that shows them: gesture tiles, narrated phrases
// and spell tooltips. It is built on package widget, which knows nothing of the game.
package gameui

import (
	"image/color"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/themes"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// SideColour returns the colour of a wizard and his monsters. A monster with no master has the accent colour.
func SideColour(gui *widget.GUI, wizard duel.ID) color.NRGBA { return sideColour(gui.Colours, wizard) }

func sideColour(palette *themes.Palette, wizard duel.ID) color.NRGBA {
	if wizard.IsWizard() {
		return palette.Wizards[wizard-1]
	}
	return palette.Accent
}

// An emphasis is the [widget.Emphasis] of a name, a spell or a number of hit points in a phrase.
type emphasis struct {
	style narrate.Style
	side  duel.ID
	spell duel.Spell
}

// Colour implements [widget.Emphasis].
func (e emphasis) Colour(palette *themes.Palette) color.NRGBA {
	switch e.style {
	case narrate.BeingName:
		return sideColour(palette, e.side)
	case narrate.Harm:
		return palette.Accent
	case narrate.Cure:
		return palette.Good
	default:
		return palette.Text
	}
}

// AddTooltip implements [widget.Emphasis]. The name of a spell explains that spell.
func (e emphasis) AddTooltip(gui *widget.GUI, r scene.Rect) {
	if e.spell != duel.NoSpell {
		AddSpellTooltip(gui, r, e.spell)
	}
}

// RichText converts a phrase to the form that package widget lays out and draws.
func RichText(phrase narrate.Phrase) widget.RichText {
	text := make(widget.RichText, len(phrase))
	for i, span := range phrase {
		isNumber := span.Style == narrate.Harm || span.Style == narrate.Cure || span.Style == narrate.Number
		text[i] = widget.Span{Text: span.Text, NoBreak: isNumber}
		if span.Style == narrate.Message {
			text[i].RightToLeft = widget.StartsRightToLeft(span.Text)
		} else if span.Style != narrate.Plain && span.Style != narrate.Number {
			text[i].Emphasis = emphasis{style: span.Style, side: span.Side, spell: span.Spell}
		}
	}
	return text
}

// PhraseWidth returns how wide a phrase is on one line.
func PhraseWidth(gui *widget.GUI, phrase narrate.Phrase, size float64) float64 {
	return widget.RichTextWidth(gui, RichText(phrase), size)
}

// DrawPhrase draws a phrase on one line, using plainColour for the words that have no style.
func DrawPhrase(
	gui *widget.GUI, r scene.Rect, phrase narrate.Phrase, size float64, plainColour color.NRGBA, align widget.Align,
) {
	widget.DrawRichText(gui, r, RichText(phrase), size, plainColour, align)
}

// WrapPhrase breaks a phrase into lines for [widget.DrawLines].
func WrapPhrase(gui *widget.GUI, phrase narrate.Phrase, size, width float64) []widget.RichText {
	return widget.Wrap(gui, RichText(phrase), size, width)
}

// WrapToFit wraps paragraphs at the largest font size, up to maxSize, at which they fit an area together. It returns
// the lines of each paragraph, and that size. It goes no smaller than 11 points, even if the text then overflows.
func WrapToFit(
	gui *widget.GUI, area scene.Rect, maxSize float64, paragraphs ...narrate.Phrase,
) (wrapped [][]widget.RichText, size float64) {
	const minSize = 11
	wrapped = make([][]widget.RichText, len(paragraphs))
	for size = maxSize; ; size-- {
		lines := 0
		for i, paragraph := range paragraphs {
			wrapped[i] = WrapPhrase(gui, paragraph, size, area.W)
			lines += len(wrapped[i])
		}
		if size <= minSize || float64(lines)*size*widget.LineHeight <= area.H {
			return wrapped, size
		}
	}
}

// CutLines shortens wrapped text to count lines, of which the last says that a tooltip has the rest. The cut is marked
// because a reason that is cut short could lose the condition on which it holds.
func CutLines(gui *widget.GUI, lines []widget.RichText, count int) []widget.RichText {
	note := ByDevice(gui, "… Point here for the rest.", "… Touch and hold for the rest.")
	return append(lines[:count-1:count-1], widget.Plain(note))
}

// AddPhraseTooltip makes a part of the screen show the paragraphs while the pointer is on it.
func AddPhraseTooltip(gui *widget.GUI, r scene.Rect, paragraphs ...narrate.Phrase) {
	gui.AddZone(widget.Zone{Rect: r, Tooltip: func() { DrawPhraseTooltip(gui, r, paragraphs...) }})
}

// DrawPhraseTooltip draws the paragraphs in a popup near the anchor.
func DrawPhraseTooltip(gui *widget.GUI, anchor scene.Rect, paragraphs ...narrate.Phrase) {
	texts := make([]widget.RichText, len(paragraphs))
	for i, paragraph := range paragraphs {
		texts[i] = RichText(paragraph)
	}
	widget.DrawTooltip(gui, anchor, texts...)
}
