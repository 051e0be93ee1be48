package screens

import (
	"image/color"
	"math"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// Tab visits the contents of a dialog first, then its footer, and then the buttons that turn its pages.
const (
	contentTabOrder = 1
	footerTabOrder  = 2
	pagerTabOrder   = 3
)

// minTextSize is the smallest font size to which a name or a label shrinks before it is cut short.
const minTextSize = 11

// HandleDialogKey calls onEnter if the event is Enter, or onEscape if it is Esc, and reports whether it called
// either. A nil function leaves its key unused.
func HandleDialogKey(event input.Event, onEnter, onEscape func()) bool {
	switch {
	case event.Kind == input.Enter && onEnter != nil:
		onEnter()
	case event.Kind == input.Escape && onEscape != nil:
		onEscape()
	default:
		return false
	}
	return true
}

// DrawFooter cuts a line off the bottom of a dialog's body, and draws the buttons in it from right to left. It
// returns the part of the line that the buttons leave free.
func DrawFooter(gui *widget.GUI, body *scene.Rect, buttons ...widget.Button) scene.Rect {
	footer := body.CutBottom(44)
	body.CutBottom(8)
	for _, button := range buttons {
		button.TabOrder = footerTabOrder
		button.Ornate = true
		width := max(120, gui.Width(button.Label, scene.Caps.At(19))+40)
		if button.Primary {
			width = max(140, gui.Width(button.Label, scene.Bold.At(19))+80)
		}
		widget.DrawButton(gui, footer.CutRight(math.Round(width)), button)
		footer.CutRight(8)
	}
	return footer
}

// drawCard draws the background and border of one item of a list.
func drawCard(gui *widget.GUI, r scene.Rect) { widget.DrawWell(gui, r, gui.Shades.PanelFoot) }

// drawWizardCard is like drawCard, but tints the card's left in the colour of a wizard's seat.
func drawWizardCard(gui *widget.GUI, r scene.Rect, wizard duel.ID) {
	wash := gui.Shades.WizardWashes[wizard-1]
	gui.GradientBox(r, widget.ControlShape, scene.Rightwards, wash, gui.Shades.PanelFoot)
	gui.OutlineBox(r, widget.ControlShape, 1, gui.Colours.Edge)
}

// DrawPlaceholder draws a message in the middle of an area that has nothing else to show.
func DrawPlaceholder(gui *widget.GUI, r scene.Rect, message string) {
	drawCentredLines(gui, r, message, gui.Colours.Quiet)
}

// drawCentredLines wraps a message, and draws it in the middle of r.
func drawCentredLines(gui *widget.GUI, r scene.Rect, message string, colour color.NRGBA) {
	const fontSize = 16
	lines := widget.Wrap(gui, widget.Plain(message), fontSize, r.W-56)
	text := r.Centre().Around(r.W, float64(len(lines))*fontSize*widget.LineHeight)
	widget.DrawLines(gui, &text, lines, fontSize, colour, widget.Centre)
}

// drawError draws an error, unless it is nil, in as many lines as fit in r. If some lines do not fit, a tooltip shows
// the whole error.
func drawError(gui *widget.GUI, r scene.Rect, err error) {
	const fontSize = 14
	if err == nil {
		return
	}
	text := widget.Plain(ErrorText(err))
	lines := widget.Wrap(gui, text, fontSize, r.W)
	if maxLines := max(1, int(r.H/(fontSize*widget.LineHeight))); len(lines) > maxLines {
		lines = lines[:maxLines]
		widget.AddTooltip(gui, r, text)
	}
	widget.DrawLines(gui, &r, lines, fontSize, gui.Colours.Danger, widget.Left)
}

// ErrorText returns an error as a sentence to show to the player.
func ErrorText(err error) string { return narrate.ErrorSentence(err).String() }

// errorTextOrEmpty is like ErrorText, but returns "" for a nil error.
func errorTextOrEmpty(err error) string {
	if err == nil {
		return ""
	}
	return ErrorText(err)
}

// drawCaption draws a short text in the middle of r's height. It shrinks to fit one line, though no further than
// minSize, or in a portrait window it wraps.
func drawCaption(gui *widget.GUI, r scene.Rect, text string, size, minSize float64, colour color.NRGBA) {
	if !gui.IsPortrait() {
		gui.Text(r, text, widget.ShrinkToFit(gui, text, scene.Regular.At(size), r.W, minSize), colour, widget.Left)
		return
	}
	gameui.DrawFittedParagraph(gui, r, narrate.Text(text), size, colour)
}

// drawPhrases wraps paragraphs, and cuts their lines off the top of a sheet's body.
func drawPhrases(gui *widget.GUI, body *scene.Rect, size float64, colour color.NRGBA, paragraphs ...narrate.Phrase) {
	for _, paragraph := range paragraphs {
		lines := gameui.WrapPhrase(gui, paragraph, size, body.W)
		r := body.CutTop(math.Ceil(float64(len(lines))*size*widget.LineHeight) + 4)
		widget.DrawLines(gui, &r, lines, size, colour, widget.Left)
	}
}

// CutGrid cuts rows off the top of a sheet's body for a grid of count cells, and returns the cells row by row.
func CutGrid(body *scene.Rect, count, columns int, cellHeight, gap float64) []scene.Rect {
	cells := make([]scene.Rect, count)
	var row scene.Rect
	for i := range cells {
		if i%columns == 0 {
			row = body.CutTop(cellHeight)
			body.CutTop(gap)
		}
		cells[i] = row.Column(i%columns, columns, gap)
	}
	return cells
}

// IsInSight reports whether any of r lies within the clip, so that a long list need not build its other rows.
func IsInSight(gui *widget.GUI, r scene.Rect) bool { return !r.Intersect(gui.Clip).Empty() }
