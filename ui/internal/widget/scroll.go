package widget

import (
	"math"

	"spellcast/ui/internal/scene"
)

// DrawScrollbar draws the thumb of a vertical scrollbar, unless all of the content is visible. The offset of the
// visible part, its length and the total length may be in any one unit, such as rows or points.
func DrawScrollbar(gui *GUI, track scene.Rect, offset, visible, total float64) {
	const minThumbHeight = 20
	if visible >= total {
		return
	}
	thumb := track
	thumb.H = max(minThumbHeight, track.H*visible/total)
	thumb.Y += (track.H - thumb.H) * offset / (total - visible)
	gui.Fill(thumb, thumb.W/2, gui.Colours.Outline)
}

// Notches rounds a wheel delta away from zero, so that even the smallest movement on a touchpad scrolls.
func Notches(wheelDelta float64) int {
	return int(math.Copysign(math.Ceil(math.Abs(wheelDelta)), wheelDelta))
}
