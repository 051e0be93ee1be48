package widget

import (
	"image/color"
	"sort"
	"strings"

	"spellcast/ui/internal/scene"
)

// An Align says where text sits in its rectangle. Its value is the share of the spare width that lies to the
// left of the text.
type Align float64

// The alignments.
const (
	Left   Align = 0
	Centre Align = 0.5
	Right  Align = 1
)

// LineHeight is the height of a line of text, as a multiple of the font size.
const LineHeight = 1.45

// widthTolerance allows for rounding in a rectangle whose width was computed from the text itself.
const widthTolerance = 0.01

// Text draws one line of text and returns its width. Text that does not fit ends in an ellipsis, and a tooltip
// shows all of it.
func (gui *GUI) Text(r scene.Rect, text string, font scene.Font, colour color.NRGBA, align Align) float64 {
	return drawText(gui, r, text, font, colour, align, false)
}

// drawText is like [GUI.Text]. If rightToLeft is true, the line reads from the right even if it has Latin words.
func drawText(
	gui *GUI, r scene.Rect, text string, font scene.Font, colour color.NRGBA, align Align, rightToLeft bool,
) float64 {
	rightToLeft = rightToLeft || isAllRightToLeft(text)
	width := gui.Width(text, font)
	if width > r.W+widthTolerance {
		AddTooltip(gui, r, RichText{{Text: text, RightToLeft: rightToLeft}})
		text = ellipsize(gui, text, font, r.W)
		width = gui.Width(text, font)
	}
	if text == "" {
		return width
	}
	line := scene.Rect{X: r.X + (r.W-width)*float64(align), Y: r.Centre().Y - font.Size/2, W: width, H: font.Size}
	mark := scene.Mark{Kind: scene.Text, Rect: line, Text: text, Font: font, Colour: colour}
	if !rightToLeft && !hasRightToLeftLetter(text) {
		gui.Add(mark)
		return width
	}
	for _, run := range visualRuns(text, rightToLeft) {
		mark.Text = string(run.runes)
		mark.RightToLeft = run.isRightToLeft()
		mark.Rect.W = gui.Width(mark.Text, font)
		gui.Add(mark)
		mark.Rect.X += mark.Rect.W
	}
	return width
}

// ellipsize returns as much of the text as fits in the width with an ellipsis after it.
func ellipsize(gui *GUI, text string, font scene.Font, width float64) string {
	runes := []rune(text)
	n := fittingRunes(gui, runes, font, width-gui.Width("…", font))
	if n == 0 {
		return ""
	}
	return strings.TrimRight(string(runes[:n]), " ") + "…"
}

// fittingRunes returns how many of the leading runes fit in the width.
func fittingRunes(gui *GUI, runes []rune, font scene.Font, width float64) int {
	return sort.Search(len(runes), func(n int) bool { return gui.Width(string(runes[:n+1]), font) > width })
}

// ShrinkToFit returns the font at the largest size at which the text fits in the width, but no smaller than minSize.
func ShrinkToFit(gui *GUI, text string, font scene.Font, width, minSize float64) scene.Font {
	for font.Size > minSize && gui.Width(text, font) > width {
		font.Size--
	}
	return font
}

// DrawParagraph wraps plain text, draws it from the top of r, and takes its height off r.
func DrawParagraph(gui *GUI, r *scene.Rect, text string, size float64, colour color.NRGBA, align Align) {
	DrawLines(gui, r, Wrap(gui, Plain(text), size, r.W), size, colour, align)
}
