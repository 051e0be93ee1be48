package screens

// This file builds the controls in the top corners of the title screen.

import (
	"fmt"
	"math"

	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// buildProfileCard builds the control in the top left corner, which shows the player's face, name and rating, and
// opens his profile.
func (t *Title) buildProfileCard(gui *widget.GUI, layout titleLayout) {
	margin := math.Round(14 * layout.textScale)
	width, height := math.Round(max(176, 206*layout.textScale)), math.Round(60*layout.textScale)
	card := scene.Rect{X: margin, Y: margin, W: width, H: height}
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

// buildCornerButtons builds Settings and Quit, in the top right corner.
func (t *Title) buildCornerButtons(gui *widget.GUI, layout titleLayout) {
	size := func(points float64) float64 { return math.Round(points * layout.textScale) }
	row := gui.Bounds.Inset(size(14), size(14))
	row = row.CutTop(size(34))
	quit := row.CutRight(size(84))
	row.CutRight(size(6))
	settings := row.CutRight(size(116))
	draw := func(r scene.Rect, label string, click func()) {
		widget.DrawButton(gui, r, widget.Button{Label: label, Ornate: true, Click: click, TabOrder: footerTabOrder})
	}
	draw(settings, "Settings", t.Settings)
	draw(quit, "Quit", t.Quit)
}
