package widget

import (
	"math"
	"slices"
	"unicode/utf8"

	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
)

var fieldFont = scene.Regular.At(15)

// A fieldContent is what a text field shows: its text, with any composition of an input method at the caret.
type fieldContent struct {
	runes []rune
	// caret is an index in runes.
	caret int
	// composed is the input method's composition, and converted is the part of it that is being converted.
	composed, converted runeRange
	// isSelected is true if all of the text is selected.
	isSelected bool
}

// A runeRange is a half-open range of indexes in a slice of runes.
type runeRange struct{ start, end int }

func newFieldContent(field *TextField, composition input.Composition) fieldContent {
	before, after := field.runes[:field.caret], field.runes[field.caret:]
	isComposing := composition.Text != ""
	if isComposing && field.Selected { // The composition will replace the selection.
		before, after = nil, nil
	}
	// An input method may give an offset that lies outside its text.
	indexOf := func(offset int) int {
		offset = max(0, min(offset, len(composition.Text)))
		return len(before) + utf8.RuneCountInString(composition.Text[:offset])
	}
	content := fieldContent{
		runes:      slices.Concat(before, []rune(composition.Text), after),
		caret:      indexOf(composition.SelectionEnd),
		composed:   runeRange{start: len(before), end: indexOf(len(composition.Text))},
		converted:  runeRange{start: indexOf(composition.SelectionStart), end: indexOf(composition.SelectionEnd)},
		isSelected: field.Selected && !isComposing,
	}
	if field.Secret {
		content.runes = slices.Repeat([]rune{'•'}, len(content.runes))
	}
	return content
}

// draw draws the text in a rectangle. If the field has the focus, it also draws the selection, the lines under the
// composition, and the caret.
func (c fieldContent) draw(gui *GUI, r scene.Rect, hasFocus bool) {
	text := string(c.runes)
	rightToLeft := StartsRightToLeft(text)
	runs := visualRuns(text, rightToLeft)
	offsetOf := func(index int) float64 { return caretOffset(gui, runs, index, fieldFont) }

	line := scene.Rect{X: r.X, Y: r.Y, W: gui.Width(text, fieldFont), H: r.H}
	if rightToLeft {
		line.X = r.Right() - line.W
	}
	// Long text slides sideways, to keep the caret in sight.
	caretX := offsetOf(c.caret)
	caret := scene.Point{X: max(r.X, min(line.X+caretX, r.Right())), Y: r.Centre().Y}
	line.X = caret.X - caretX

	if hasFocus && c.isSelected {
		gui.Fill(line.Centre().Around(line.W, 20), 2, gui.Colours.Highlight)
	}
	drawText(gui, line, text, fieldFont, gui.Colours.Text, Left, rightToLeft)
	if !hasFocus {
		return
	}
	underline := func(part runeRange, thickness float64) {
		if part.start < part.end {
			from, to := offsetOf(part.start), offsetOf(part.end)
			stroke := scene.Rect{X: line.X + min(from, to), Y: caret.Y + 10, W: math.Abs(to - from), H: thickness}
			gui.Fill(stroke, 0, gui.Colours.Accent)
		}
	}
	underline(c.composed, 1)
	underline(c.converted, 3)
	gui.Fill(caret.Around(1.5, 18), 0, gui.Colours.Accent)
}
