package gameui

import (
	"math"

	"spellcast/duel"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// DrawPortrait draws a wizard's face on a ringed disc that fills the square r. The face may appear a moment late.
func DrawPortrait(gui *widget.GUI, r scene.Rect, wizard duel.ID) {
	ringWidth := max(1, math.Round(r.H/32))
	gui.Shape(scene.Disc, r.Inset(-ringWidth, -ringWidth), scene.Fade(gui.Colours.Shadow, 0.7))
	gui.Shape(scene.Disc, r, gui.Shades.WizardWashes[wizard-1])
	gui.FitSprite(gui.Theme.Art().Figures[wizard-1].Portrait, r.Inset(1, 1), scene.White, scene.Shading{})
	gui.Outline(r, r.H/2, ringWidth, scene.Mix(gui.Shades.Brass, gui.Colours.Accent, 0.7))
}

// DrawFallenPortrait is like [DrawPortrait], but drained of colour, for a wizard who is out of the duel.
func DrawFallenPortrait(gui *widget.GUI, r scene.Rect, wizard duel.ID) {
	gui.Shape(scene.Disc, r, gui.Colours.Field)
	portrait := gui.Theme.Art().Figures[wizard-1].Portrait
	gui.FitSprite(portrait, r.Inset(1, 1), scene.Fade(scene.White, 0.6), scene.Shading{Grey: 0.8})
	gui.Outline(r, r.H/2, 1, gui.Colours.Outline)
}
