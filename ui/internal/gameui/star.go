package gameui

import (
	"image/color"

	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// StarColour returns the gold of an earned star. It is made from the colours of spells, which are warm in any theme, as
// the accent need not be.
func StarColour(gui *widget.GUI) color.NRGBA {
	return scene.Mix(scene.Mix(gui.Colours.Lightning, gui.Colours.Snap, 0.5), gui.Colours.Fire, 0.1)
}

// DrawStar draws a goal's star in the square r, on a panel. An earned star is faceted gold, and any other is hollow.
func DrawStar(gui *widget.GUI, r scene.Rect, isEarned bool) {
	drawStar(gui, r, isEarned, gui.Colours.Panel)
}

// DrawStarOnMap is like [DrawStar], but a hollow star is dark inside, since the map is dark even in a light theme.
func DrawStarOnMap(gui *widget.GUI, r scene.Rect, isEarned bool) {
	drawStar(gui, r, isEarned, scene.Mix(gui.Colours.Shadow, color.NRGBA{A: 0xff}, 0.6))
}

func drawStar(gui *widget.GUI, r scene.Rect, isEarned bool, hollow color.NRGBA) {
	r.Y += r.H * 0.05 // The star's lower points do not reach the bottom of its square.
	gui.Shape(scene.Star, r, gui.Colours.Shadow)
	body := r.Inset(r.W*0.11, r.H*0.11)
	if isEarned {
		gold := StarColour(gui)
		gui.Shape(scene.Star, body, gold)
		gui.Shape(scene.StarFacets, body, scene.Mix(gold, gui.Colours.Fire, 0.55))
		return
	}
	gui.Shape(scene.Star, body, scene.Mix(gui.Colours.Outline, gui.Colours.Quiet, 0.3))
	rim := max(2, r.W*0.05)
	gui.Shape(scene.Star, body.Inset(rim, rim), hollow)
}
