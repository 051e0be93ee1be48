package gameui

import (
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// DrawMedal draws one of the theme's pictures on a ringed disc that fills the square r. A medal that has not been
// earned is dim.
func DrawMedal(gui *widget.GUI, r scene.Rect, picture string, isEarned bool) {
	tint, ring := scene.White, gui.Colours.Accent
	if !isEarned {
		tint, ring = scene.Fade(scene.White, 0.3), gui.Colours.Edge
	}
	gui.Shape(scene.Disc, r, gui.Colours.Field)
	gui.Picture(picture, r.Inset(r.W*0.15, r.H*0.15), tint)
	gui.Outline(r, r.H/2, 1.4, ring)
}
