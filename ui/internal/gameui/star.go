package gameui

import (
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// DrawStar draws a goal's star in the square r. An earned star is solid and faceted, and any other is hollow.
func DrawStar(gui *widget.GUI, r scene.Rect, isEarned bool) {
	r.Y += r.H * 0.05 // The star's lower points do not reach the bottom of its square.
	gui.Shape(scene.Star, r, gui.Colours.Shadow)
	body := r.Inset(r.W*0.11, r.H*0.11)
	if isEarned {
		gui.Shape(scene.Star, body, gui.Shades.AccentLight)
		gui.Shape(scene.StarFacets, body, scene.Mix(gui.Shades.AccentDark, gui.Colours.Fire, 0.3))
		return
	}
	gui.Shape(scene.Star, body, scene.Mix(gui.Colours.Outline, gui.Colours.Quiet, 0.3))
	rim := max(2, r.W*0.05)
	gui.Shape(scene.Star, body.Inset(rim, rim), gui.Colours.Panel)
}
