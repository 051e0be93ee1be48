package online

// This file holds the small parts that the hall and its dialogs share. Each cuts its room off the top of a body.

import (
	"image/color"
	"math"

	"spellcast/duel"
	"spellcast/internal/media/art"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/puppet"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/screens"
	"spellcast/ui/internal/tableau"
	"spellcast/ui/internal/widget"
)

const (
	// gap lies between two rows or two controls.
	gap = 6
	// minTextSize is the smallest font size to which a name shrinks before it is cut short.
	minTextSize = 10
)

// controlHeight returns the height of a button or a field.
func controlHeight(gui *widget.GUI) float64 {
	if gui.IsPortrait() {
		return widget.TouchTarget
	}
	return 36
}

// cutControl returns a row for a control, and leaves a gap after it.
func cutControl(gui *widget.GUI, body *scene.Rect) scene.Rect {
	control := body.CutTop(controlHeight(gui))
	body.CutTop(gap)
	return control
}

// drawParagraph wraps a text, and leaves a gap after it that ends at a whole point.
func drawParagraph(gui *widget.GUI, body *scene.Rect, text string, size float64, colour color.NRGBA) {
	lines := widget.Wrap(gui, widget.Plain(text), size, body.W)
	r := body.CutTop(math.Ceil(float64(len(lines))*size*widget.LineHeight) + gap)
	widget.DrawLines(gui, &r, lines, size, colour, widget.Left)
}

func drawText(gui *widget.GUI, body *scene.Rect, text string) {
	drawParagraph(gui, body, text, 15, gui.Colours.Text)
}

func drawRemark(gui *widget.GUI, body *scene.Rect, text string) {
	drawParagraph(gui, body, text, 14, gui.Colours.Quiet)
}

// drawProblem draws an error, unless it is nil.
func drawProblem(gui *widget.GUI, body *scene.Rect, err error) {
	if err != nil {
		drawParagraph(gui, body, screens.ErrorText(err), 14, gui.Colours.Danger)
	}
}

// drawButtonGrid draws those of some buttons that are enabled, two or three to a row.
func drawButtonGrid(gui *widget.GUI, body *scene.Rect, buttons ...widget.Button) {
	var enabled []widget.Button
	for _, button := range buttons {
		if button.IsEnabled() {
			enabled = append(enabled, button)
		}
	}
	columns := 3
	if gui.IsPortrait() || len(enabled) == 2 || len(enabled) == 4 {
		columns = 2
	}
	for i, cell := range screens.CutGrid(body, len(enabled), columns, controlHeight(gui), gap) {
		widget.DrawButton(gui, cell, enabled[i])
	}
}

// actionIf returns the action if the condition holds, and otherwise nil, which disables a button.
func actionIf(condition bool, action func()) func() {
	if condition {
		return action
	}
	return nil
}

// drawFitted draws one line of text, and shrinks its font if it would not fit.
func drawFitted(gui *widget.GUI, r scene.Rect, text string, font scene.Font, colour color.NRGBA) {
	gui.Text(r, text, widget.ShrinkToFit(gui, text, font, r.W, minTextSize), colour, widget.Left)
}

// drawNameplate fills r with a figure's portrait, and a name and a caption beside it.
func drawNameplate(gui *widget.GUI, r scene.Rect, figure, name, caption string, captionColour color.NRGBA) {
	nameSize := min(22, math.Round(r.H*0.43))
	gameui.DrawFigurePortrait(gui, r.CutLeft(r.H).Inset(1, 1), figure)
	r.CutLeft(8)
	drawFitted(gui, r.CutTop(math.Round(r.H*0.54)), name, scene.Bold.At(nameSize), gui.Colours.Text)
	drawFitted(gui, r, caption, scene.Regular.At(max(12, nameSize-8)), captionColour)
}

// drawBackdrop fills the window with the tower, dimmed so that it does not glare between the panels.
func drawBackdrop(gui *widget.GUI) {
	gui.Backdrop(gui.Theme.Art().Stage("tower"), gui.Bounds)
	if !gui.IsPortrait() { // A sheet dims what lies behind it.
		gui.Fill(gui.Bounds, 0, scene.Fade(gui.Colours.Background, 0.4))
	}
}

// drawWizard fills a picture with a figure that stands in the library.
func drawWizard(gui *widget.GUI, picture scene.Rect, figure string) {
	gui.Backdrop(gui.Theme.Art().Stage("library"), picture)
	gui.Clipped(picture, func() {
		feet := scene.Point{X: picture.Centre().X, Y: picture.Bottom() - picture.H*0.09}
		scale := min(0.8*picture.H, 0.82*picture.W) / art.WizardHeight
		placement := puppet.Placement{Feet: feet, Scale: scale, Facing: 1}
		hands := duel.Gestures{Left: duel.Wave, Right: duel.Snap}
		wizard := tableau.NewWizard(gui, gameui.NamedFigure(gui, figure), 1, art.PoseShow, &hands, placement)
		wizard.DrawShadow(gui, 480)
		wizard.DrawFigure(gui, scene.Shading{})
	})
}

// drawCardFrame frames a card that holds a picture.
func drawCardFrame(gui *widget.GUI, card scene.Rect) {
	gui.OutlineBox(card, widget.PanelShape, 2, gui.Shades.Brass)
	gui.Frame("frame-stage", card)
}
