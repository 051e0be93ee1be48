package screens

// This file builds the controls in the top corners of the title screen.

import (
	"fmt"
	"math"

	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// buildCorners builds the player's card in the top left corner, and Settings and Quit in the top right.
func (t *Title) buildCorners(gui *widget.GUI, layout titleLayout) {
	size := func(points float64) float64 { return math.Round(points * layout.textScale) }
	margin, buttonHeight, quitWidth := size(14), size(34), size(84)
	if gui.IsPortrait() {
		margin, buttonHeight, quitWidth = 8, size(60), 62
	}
	row := gui.Bounds.Inset(margin, margin)
	row = row.CutTop(buttonHeight)
	var quit scene.Rect
	if t.Quit != nil {
		quit = row.CutRight(quitWidth)
		row.CutRight(size(6))
	}
	settings := row.CutRight(size(116))
	card := scene.Rect{X: margin, Y: margin, W: min(max(176, size(206)), row.W-size(6)), H: size(60)}
	t.buildProfileCard(gui, layout, card)

	draw := func(r scene.Rect, label string, click func()) {
		widget.DrawButton(gui, r, widget.Button{Label: label, Ornate: true, Click: click, TabOrder: footerTabOrder})
	}
	draw(settings, "Settings", t.Settings)
	if t.Quit != nil {
		draw(quit, "Quit", t.Quit)
	}
}

// buildProfileCard builds the control that shows the player's face, name and rating, and opens his profile.
func (t *Title) buildProfileCard(gui *widget.GUI, layout titleLayout, card scene.Rect) {
	id := widget.ID{Name: "Profile"}
	gui.AddZone(widget.Zone{ID: id, Rect: card, Click: t.OpenProfile, TabOrder: footerTabOrder})
	gui.FillBox(card, widget.PanelShape, widget.HoverColour(gui, id, gui.Shades.PanelFoot))
	gui.OutlineBox(card, widget.PanelShape, 1, gui.Shades.Brass)

	inside := card.Inset(7, 5)
	gameui.DrawFigurePortrait(gui, inside.CutLeft(inside.H).Inset(2, 2), t.Profile.Figure)
	inside.CutLeft(7)
	font := widget.ShrinkToFit(gui, t.Prefs.Name, scene.Bold.At(math.Round(17*layout.textScale)), inside.W, minTextSize)
	gui.Text(inside.CutTop(inside.H*0.54), t.Prefs.Name, font, gui.Colours.Text, widget.Left)
	caption := "Your profile"
	if rating := &t.Profile.Rating; len(rating.History) > 0 {
		caption = fmt.Sprintf("Profile  ·  rated %d", rating.Value())
	}
	font = widget.ShrinkToFit(gui, caption, scene.Regular.At(max(12, math.Round(13*layout.textScale))), inside.W, 10)
	gui.Text(inside, caption, font, gui.Colours.Quiet, widget.Left)
}
