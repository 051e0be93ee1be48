package widget

import (
	"image/color"
	"slices"
	"strings"
	"unicode"

	"spellcast/themes"
	"spellcast/ui/internal/scene"
)

// RichText is a run of text in which some spans are emphasised.
type RichText []Span

// A Span is a piece of text in one style. Spans follow each other from left to right, whatever their scripts, so a
// Hebrew name never changes the order of the sentence around it.
type Span struct {
	Text string
	// Emphasis is nil for plain text. Emphasised text is bold.
	Emphasis Emphasis
	// NoBreak keeps the span on the same line as the word before it, even if it begins with a space.
	NoBreak bool
	// RightToLeft makes the span read from the right, even if it has Latin words. If such a span ends a line, it is
	// drawn at the right edge.
	RightToLeft bool
}

// An Emphasis gives a span its colour and, if it has one, its tooltip. Its concrete type must be comparable,
// because [Wrap] joins neighbouring spans whose emphases are equal.
type Emphasis interface {
	Colour(palette *themes.Palette) color.NRGBA
	// AddTooltip is called with the rectangle in which the span was drawn. It may do nothing.
	AddTooltip(gui *GUI, r scene.Rect)
}

// Plain returns rich text that has no emphasis.
func Plain(text string) RichText { return RichText{{Text: text}} }

func (span Span) font(size float64) scene.Font {
	if span.Emphasis == nil {
		return scene.Regular.At(size)
	}
	return scene.Bold.At(size)
}

func (span Span) hasStyleOf(other Span) bool {
	return span.Emphasis == other.Emphasis && span.RightToLeft == other.RightToLeft
}

// RichTextWidth returns how wide the text is on one line.
func RichTextWidth(gui *GUI, text RichText, size float64) float64 {
	width := 0.0
	for _, span := range text {
		width += gui.Width(span.Text, span.font(size))
	}
	return width
}

// DrawRichText draws one line, using plainColour for the spans that have no emphasis. A line that does not fit
// ends in an ellipsis, and a tooltip shows all of it.
func DrawRichText(gui *GUI, r scene.Rect, text RichText, size float64, plainColour color.NRGBA, align Align) {
	spare := r.W - RichTextWidth(gui, text, size)
	r.CutLeft(max(0, spare) * float64(align))
	wholeLine := r
	for i, span := range text {
		font := span.font(size)
		room := r.W
		if spare < -widthTolerance && i < len(text)-1 {
			room -= gui.Width("…", font)
		}
		fits := gui.Width(span.Text, font) <= room+widthTolerance
		if !fits {
			span.Text = ellipsize(gui, span.Text+" ", font, r.W)
		}
		colour := plainColour
		if span.Emphasis != nil {
			colour = span.Emphasis.Colour(gui.Colours)
		}
		if span.RightToLeft && i == len(text)-1 {
			r = r.CutRight(gui.Width(span.Text, font))
		}
		drawn := r.CutLeft(drawText(gui, r, span.Text, font, colour, Left, span.RightToLeft))
		if span.Emphasis != nil {
			span.Emphasis.AddTooltip(gui, drawn)
		}
		if !fits {
			AddTooltip(gui, wholeLine, text)
			return
		}
	}
}

// DrawLines draws wrapped lines from the top of r, and takes their height off r.
func DrawLines(gui *GUI, r *scene.Rect, lines []RichText, size float64, plainColour color.NRGBA, align Align) {
	for _, line := range lines {
		DrawRichText(gui, r.CutTop(size*LineHeight), line, size, plainColour, align)
	}
}

// Wrap breaks text into lines of at most that width. It breaks at spaces, and inside a word only if the word is
// longer than a line.
func Wrap(gui *GUI, text RichText, size, width float64) []RichText {
	lines := []RichText{nil}
	used := 0.0 // the width of the last line so far
	newLine := func() {
		lines = append(lines, nil)
		used = 0
	}
	add := func(span Span) {
		line := &lines[len(lines)-1]
		used += gui.Width(span.Text, span.font(size))
		if n := len(*line); n > 0 && (*line)[n-1].hasStyleOf(span) {
			(*line)[n-1].Text += span.Text
		} else {
			*line = append(*line, span)
		}
	}
	var words []RichText
	for _, word := range splitWords(text) {
		if hasNoBreak(word) && RichTextWidth(gui, word, size) > width {
			words = append(words, splitBeforeNoBreak(word)...)
		} else {
			words = append(words, word)
		}
	}
	for _, word := range words {
		if used > 0 && used+RichTextWidth(gui, word, size) > width {
			newLine()
		}
		for _, span := range word {
			if used == 0 {
				span.Text = strings.TrimLeft(span.Text, " ")
			}
			font := span.font(size)
			for span.Text != "" && used+gui.Width(span.Text, font) > width {
				runes := []rune(span.Text)
				n := fittingRunes(gui, runes, font, width-used)
				if used == 0 {
					n = max(n, 1)
				}
				head := span
				head.Text = string(runes[:n])
				span.Text = string(runes[n:])
				add(head)
				newLine()
			}
			add(span)
		}
	}
	return lines
}

// splitWords splits text before each space. A word may consist of several spans, as a name and its "'s" do.
func splitWords(text RichText) []RichText {
	words := []RichText{nil}
	for _, span := range text {
		if last := len(words) - 1; span.NoBreak && last > 0 && !hasLetter(words[last]) {
			words = append(words[:last-1], slices.Concat(words[last-1], words[last]))
		}
		for i, part := range strings.Split(span.Text, " ") {
			piece := span
			piece.Text = part
			if i > 0 {
				piece.Text = " " + part
				if !span.NoBreak {
					words = append(words, nil)
				}
			}
			words[len(words)-1] = append(words[len(words)-1], piece)
		}
	}
	return words
}

func hasNoBreak(word RichText) bool {
	return slices.ContainsFunc(word, func(span Span) bool { return span.NoBreak })
}

func hasLetter(word RichText) bool {
	return slices.ContainsFunc(word, func(span Span) bool { return strings.ContainsFunc(span.Text, unicode.IsLetter) })
}

// splitBeforeNoBreak splits a word that is longer than a line, so that its last letter stays with the NoBreak span that
// follows. It returns the word whole if no letter comes before such a span.
func splitBeforeNoBreak(word RichText) []RichText {
	noBreak := slices.IndexFunc(word, func(span Span) bool { return span.NoBreak })
	for i, span := range slices.Backward(word[:noBreak]) {
		if at := strings.LastIndexFunc(span.Text, unicode.IsLetter); at >= 0 {
			head, tail := slices.Clone(word[:i+1]), slices.Clone(word[i:])
			head[i].Text = span.Text[:at]
			tail[0].Text = span.Text[at:]
			return []RichText{head, tail}
		}
	}
	return []RichText{word}
}
