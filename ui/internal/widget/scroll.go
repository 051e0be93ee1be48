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

// Notches returns the number of whole notches in a turn of the wheel. What scrolls by whole rows should set
// [Zone.WheelNotches], which also adds up the fractions.
func Notches(wheelDelta float64) int {
	const tolerance = 1e-6 // Ten tenths add up to a little less than 1.
	return int(wheelDelta + math.Copysign(tolerance, wheelDelta))
}

// A wheelAccumulator adds up the fractions of a notch that a touchpad sends.
type wheelAccumulator struct {
	// area is the part of the screen over which the wheel last turned.
	area scene.Rect
	// remainder is the part of a notch that has not scrolled anything yet.
	remainder float64
}

// add returns the number of notches that a turn of the wheel completes. It counts afresh if the wheel has changed
// direction, or turns over another area.
func (a *wheelAccumulator) add(area scene.Rect, delta float64) int {
	if area != a.area || delta*a.remainder < 0 {
		*a = wheelAccumulator{area: area}
	}
	a.remainder += delta
	notches := Notches(a.remainder)
	a.remainder -= float64(notches)
	return notches
}
