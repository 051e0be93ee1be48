package gameui

import (
	"cmp"
	"image/color"
	"math"

	"spellcast/duel"
	"spellcast/internal/media/art"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// DrawPortrait draws a wizard's face on a ringed disc that fills the square r. The face may appear a moment late.
func (l Lineup) DrawPortrait(gui *widget.GUI, r scene.Rect, wizard duel.ID) {
	drawRingedPortrait(gui, r, l.Look(gui, wizard), gui.Shades.WizardWashes[wizard-1])
}

// DrawFallenPortrait is like [Lineup.DrawPortrait], but drained of colour, for a wizard who is out of the duel.
func (l Lineup) DrawFallenPortrait(gui *widget.GUI, r scene.Rect, wizard duel.ID) {
	gui.Shape(scene.Disc, r, gui.Colours.Field)
	portrait := l.Look(gui, wizard).Figure.Portrait
	gui.FitSprite(portrait, r.Inset(1, 1), scene.Fade(scene.White, 0.6), scene.Shading{Grey: 0.8})
	gui.Outline(r, r.H/2, 1, gui.Colours.Outline)
}

// DrawPortrait is like [Lineup.DrawPortrait], for the figure that a seat has by default.
func DrawPortrait(gui *widget.GUI, r scene.Rect, seat duel.ID) { Lineup{}.DrawPortrait(gui, r, seat) }

// NamedFigure returns the theme's figure with that name, or else the figure of the first seat.
func NamedFigure(gui *widget.GUI, name string) *art.Figure {
	return cmp.Or(gui.Theme.Art().Figure(name), gui.Theme.Art().Figures[0])
}

// DrawFigurePortrait is like [DrawPortrait], for the figure with that name when it has no seat.
func DrawFigurePortrait(gui *widget.GUI, r scene.Rect, name string) {
	drawRingedPortrait(gui, r, Look{Figure: NamedFigure(gui, name), Tint: scene.White}, gui.Shades.WizardWashes[0])
}

// DrawSilhouette is like [DrawFigurePortrait], but shows only the dark outline of the figure's head.
func DrawSilhouette(gui *widget.GUI, r scene.Rect, name string) {
	ringWidth := portraitRingWidth(r)
	dark := scene.Mix(gui.Colours.Shadow, gui.Colours.Mind, 0.08)
	gui.Shape(scene.Disc, r.Inset(-ringWidth, -ringWidth), dark)
	gui.Shape(scene.Disc, r, scene.Mix(gui.Colours.Panel, scene.Mix(gui.Colours.Quiet, gui.Colours.Ward, 0.4), 0.55))
	gui.FitSprite(NamedFigure(gui, name).Bust, r, scene.White, scene.Shading{Wash: dark})
}

func portraitRingWidth(r scene.Rect) float64 { return max(1, math.Round(r.H/32)) }

func drawRingedPortrait(gui *widget.GUI, r scene.Rect, look Look, background color.NRGBA) {
	ringWidth := portraitRingWidth(r)
	gui.Shape(scene.Disc, r.Inset(-ringWidth, -ringWidth), scene.Fade(gui.Colours.Shadow, 0.7))
	gui.Shape(scene.Disc, r, background)
	// Dye darkens a face, which a wash of the same colour keeps from vanishing at a small size.
	shading := scene.Shading{Grey: look.Grey, Wash: scene.Fade(look.Tint, 0.25*float64(look.Grey))}
	gui.FitSprite(look.Figure.Portrait, r.Inset(1, 1), look.Tint, shading)
	gui.Outline(r, r.H/2, ringWidth, scene.Mix(gui.Shades.Brass, gui.Colours.Accent, 0.7))
}
