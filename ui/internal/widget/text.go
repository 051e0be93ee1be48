package widget

import (
	"image/color"
	"sort"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/ui/internal/scene"
)

// An Align is where text sits in its rectangle, as the share of the spare room that is to its left.
type Align float64

// The alignments.
const (
	Left   Align = 0
	Centre Align = 0.5
	Right  Align = 1
)

// slack forgives the rounding in a width that was worked out from the text itself.
const slack = 0.01

// Text draws one line, and returns its width. Text that does not fit is cut short, and shows whole on hover.
func (s *GUI) Text(r scene.Rect, text string, font scene.Font, c color.NRGBA, align Align) float64 {
	width := s.Width(text, font)
	if width > r.W+slack {
		AddPhraseTooltip(s, r, narrate.Text(text))
		text = ellipsize(s, text, font, r.W)
		width = s.Width(text, font)
	}
	if text != "" {
		line := scene.Rect{X: r.X + (r.W-width)*float64(align), Y: r.Centre().Y - font.Size/2, W: width, H: font.Size}
		s.Add(scene.Mark{Kind: scene.Text, Rect: line, Text: text, Font: font, Colour: c})
	}
	return width
}

// ellipsize returns as much of the text as fits with an ellipsis.
func ellipsize(s *GUI, text string, font scene.Font, width float64) string {
	runes := []rune(text)
	n := fittingRunes(s, runes, font, width-s.Width("…", font))
	if n == 0 {
		return ""
	}
	return strings.TrimRight(string(runes[:n]), " ") + "…"
}

func fittingRunes(s *GUI, runes []rune, font scene.Font, width float64) int {
	return sort.Search(len(runes), func(n int) bool { return s.Width(string(runes[:n+1]), font) > width })
}

// ShrinkToFit returns the font at the largest size, down to least, at which the text fits.
func ShrinkToFit(s *GUI, text string, font scene.Font, width, least float64) scene.Font {
	for font.Size > least && s.Width(text, font) > width {
		font.Size--
	}
	return font
}

// SideColour returns the colour of a wizard and his monsters. The wild have the accent.
func SideColour(s *GUI, wizard duel.ID) color.NRGBA {
	if wizard.IsWizard() {
		return s.Colours.Wizards[wizard-1]
	}
	return s.Colours.Accent
}

func spanFont(span narrate.Span, size float64) scene.Font {
	if span.Style == narrate.Plain {
		return scene.Regular.At(size)
	}
	return scene.Bold.At(size)
}

func spanColour(s *GUI, span narrate.Span, plain color.NRGBA) color.NRGBA {
	switch span.Style {
	case narrate.BeingName:
		return SideColour(s, span.Side)
	case narrate.SpellName:
		return s.Colours.Text
	case narrate.Harm:
		return s.Colours.Accent
	case narrate.Cure:
		return s.Colours.Good
	default:
		return plain
	}
}

// PhraseWidth returns how wide a phrase is on one line.
func PhraseWidth(s *GUI, p narrate.Phrase, size float64) (width float64) {
	for _, span := range p {
		width += s.Width(span.Text, spanFont(span, size))
	}
	return width
}

// DrawPhrase draws one line in its styles, with plain words in the colour given. Its spells explain themselves on hover.
func DrawPhrase(s *GUI, r scene.Rect, p narrate.Phrase, size float64, plain color.NRGBA, align Align) {
	spare := r.W - PhraseWidth(s, p, size)
	r.CutLeft(max(0, spare) * float64(align))
	whole := r
	for i, span := range p {
		font, room := spanFont(span, size), r.W
		if spare < -slack && i < len(p)-1 {
			room -= s.Width("…", font)
		}
		text, fits := span.Text, s.Width(span.Text, font) <= room+slack
		if !fits {
			text = ellipsize(s, text+" ", font, r.W)
		}
		drawn := r.CutLeft(s.Text(r, text, font, spanColour(s, span, plain), Left))
		if span.Spell != duel.NoSpell {
			AddSpellTooltip(s, drawn, span.Spell)
		}
		if !fits {
			AddPhraseTooltip(s, whole, p)
			return
		}
	}
}

// WrapPhrase breaks a phrase into lines: at spaces, and within a word only if it is longer than a line.
func WrapPhrase(s *GUI, p narrate.Phrase, size, width float64) []narrate.Phrase {
	lines, used := []narrate.Phrase{nil}, 0.0
	add := func(span narrate.Span) {
		line := &lines[len(lines)-1]
		used += s.Width(span.Text, spanFont(span, size))
		if n := len(*line); n > 0 && (*line)[n-1].Style == span.Style && (*line)[n-1].Side == span.Side && (*line)[n-1].Spell == span.Spell {
			(*line)[n-1].Text += span.Text
		} else {
			*line = append(*line, span)
		}
	}
	for _, word := range words(p) {
		if used > 0 && used+PhraseWidth(s, word, size) > width {
			lines, used = append(lines, nil), 0
		}
		for _, span := range word {
			if used == 0 {
				span.Text = strings.TrimLeft(span.Text, " ")
			}
			for font := spanFont(span, size); span.Text != "" && used+s.Width(span.Text, font) > width; {
				runes, head := []rune(span.Text), span
				n := fittingRunes(s, runes, font, width-used)
				if used == 0 {
					n = max(n, 1)
				}
				head.Text, span.Text = string(runes[:n]), string(runes[n:])
				add(head)
				lines, used = append(lines, nil), 0
			}
			add(span)
		}
	}
	return lines
}

// words splits a phrase before each space. A word may span styles, as a name and its "'s" do, and a figure stays with the word before.
func words(p narrate.Phrase) []narrate.Phrase {
	all := []narrate.Phrase{nil}
	for _, span := range p {
		for i, text := range strings.Split(span.Text, " ") {
			if i > 0 {
				if text = " " + text; span.Style != narrate.Harm && span.Style != narrate.Cure {
					all = append(all, nil)
				}
			}
			piece := span
			piece.Text = text
			all[len(all)-1] = append(all[len(all)-1], piece)
		}
	}
	return all
}

// LineHeight is the height of a line, for each point of its text's size.
const LineHeight = 1.45

// DrawLines draws wrapped lines from the top of r, and takes their height off it.
func DrawLines(s *GUI, r *scene.Rect, lines []narrate.Phrase, size float64, plain color.NRGBA, align Align) {
	for _, line := range lines {
		DrawPhrase(s, r.CutTop(size*LineHeight), line, size, plain, align)
	}
}

// DrawParagraph wraps plain text and draws it as Lines does.
func DrawParagraph(s *GUI, r *scene.Rect, text string, size float64, c color.NRGBA, align Align) {
	DrawLines(s, r, WrapPhrase(s, narrate.Text(text), size, r.W), size, c, align)
}
