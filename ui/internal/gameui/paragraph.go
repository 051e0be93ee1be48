package gameui

import (
	"image/color"
	"slices"

	"spellcast/internal/game/narrate"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

const (
	// closeLineHeight is the height of a line in a [Paragraph], as a multiple of the font size.
	closeLineHeight = 1.27
	// minParagraphSize is the smallest font size of a [Paragraph].
	minParagraphSize = 11
)

// A Paragraph is text that has been wrapped in close lines, for the narrow places of a portrait layout.
type Paragraph struct {
	phrases  []narrate.Phrase
	lines    []widget.RichText
	fontSize float64
}

// WrapParagraph wraps phrases to a width. Each phrase begins a line.
func WrapParagraph(gui *widget.GUI, fontSize, width float64, phrases ...narrate.Phrase) Paragraph {
	p := Paragraph{phrases: phrases, fontSize: fontSize}
	for _, phrase := range phrases {
		p.lines = append(p.lines, WrapPhrase(gui, phrase, fontSize, width)...)
	}
	return p
}

// FitParagraph wraps phrases at the largest font size, up to maxSize, at which they fit an area. It goes no smaller
// than 11 points, even if the paragraph is then too high.
func FitParagraph(gui *widget.GUI, area scene.Rect, maxSize float64, phrases ...narrate.Phrase) Paragraph {
	p := WrapParagraph(gui, maxSize, area.W, phrases...)
	for p.Height() > area.H && p.fontSize > minParagraphSize {
		p = WrapParagraph(gui, p.fontSize-1, area.W, phrases...)
	}
	return p
}

// Height returns the height of all the paragraph's lines.
func (p Paragraph) Height() float64 { return float64(len(p.lines)) * p.fontSize * closeLineHeight }

// Draw draws the paragraph in the middle of an area's height. If it is too high, its last line in sight ends in an
// ellipsis, and a tooltip has all of it.
func (p Paragraph) Draw(gui *widget.GUI, area scene.Rect, plainColour color.NRGBA, align widget.Align) {
	lineHeight, lines := p.fontSize*closeLineHeight, p.lines
	isCut := p.Height() > area.H && len(lines) > 1
	if isCut {
		count := max(1, int(area.H/lineHeight))
		// A line that is too long for its place is drawn with an ellipsis.
		overlong := slices.Concat(lines[count-1], widget.Plain(" "), lines[count], widget.Plain("…"))
		lines = append(slices.Clone(lines[:count-1]), overlong)
	}
	rest := area.Centre().Around(area.W, float64(len(lines))*lineHeight)
	for _, line := range lines {
		widget.DrawRichText(gui, rest.CutTop(lineHeight), line, p.fontSize, plainColour, align)
	}
	if isCut {
		AddPhraseTooltip(gui, area, p.phrases...)
	}
}

// DrawFittedParagraph fits a phrase to an area with [FitParagraph], and draws it there from the left.
func DrawFittedParagraph(
	gui *widget.GUI, area scene.Rect, phrase narrate.Phrase, maxSize float64, plainColour color.NRGBA,
) {
	FitParagraph(gui, area, maxSize, phrase).Draw(gui, area, plainColour, widget.Left)
}

// ByDevice returns the words for a player with a mouse and a keyboard, or those for a player with a finger.
func ByDevice(gui *widget.GUI, forMouse, forFinger string) string {
	if gui.IsTouch() {
		return forFinger
	}
	return forMouse
}
