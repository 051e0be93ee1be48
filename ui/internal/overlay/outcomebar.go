package overlay

import (
	"image/color"

	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// buildOutcomeBar fills the plan bar with buttons and a line of text, once a lesson or a puzzle is over. The text is
// where End turn was, so that a second click in haste does not skip the explanation.
func buildOutcomeBar(gui *widget.GUI, bar scene.Rect, buttons []widget.Button, text string, colour color.NRGBA) {
	var row scene.Rect
	align := widget.Left
	if gui.IsPortrait() {
		row, align = bar.CutTop(48), widget.Centre
	}
	for i, button := range buttons {
		button.Ornate = true
		if gui.IsPortrait() {
			widget.DrawButton(gui, row.Column(i, len(buttons), 6), button)
			continue
		}
		widget.DrawButton(gui, bar.CutLeft(170), button)
		bar.CutLeft(10)
	}
	bar = bar.Inset(8, 0)
	gui.Text(bar, text, widget.ShrinkToFit(gui, text, scene.Bold.At(16), bar.W, 11), colour, align)
}
