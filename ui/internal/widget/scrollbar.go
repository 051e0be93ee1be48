package widget

import (
	"math"

	"spellcast/ui/internal/scene"
)

// A Scrollbar is a vertical scrollbar that the pointer can drag, for a list of rows. A screen keeps it from one build
// to the next.
type Scrollbar struct {
	ID ID
	// isHeld is true while the mouse button is down on the bar, and grip is then how far below the top of the thumb the
	// pointer holds it.
	isHeld bool
	grip   float64
}

// Build draws the bar and adds its zone, unless all the rows are visible. Dragging the thumb, or pressing elsewhere on
// the track, calls scrollTo with the index of the row that is to be first.
func (s *Scrollbar) Build(gui *GUI, track scene.Rect, first, visible, total int, scrollTo func(first int)) {
	const minThumbHeight, pointerMargin = 36, 4
	s.isHeld = s.isHeld && gui.pressed == s.ID
	if visible >= total {
		return
	}
	hidden := float64(total - visible)
	thumb := track
	thumb.H = min(track.H/2, minThumbHeight)
	thumb.H = max(thumb.H, track.H*float64(visible)/float64(total))
	travel := track.H - thumb.H
	thumb.Y += travel * float64(first) / hidden

	drag := func(pointer scene.Point) {
		if !s.isHeld {
			s.isHeld = true
			s.grip = pointer.Y - thumb.Y
			if s.grip < 0 || s.grip > thumb.H {
				s.grip = thumb.H / 2
			}
		}
		share := max(0, min(1, (pointer.Y-s.grip-track.Y)/travel))
		scrollTo(int(math.Round(share * hidden)))
	}
	gui.AddZone(Zone{ID: s.ID, Rect: track.Inset(-pointerMargin, 0), Drag: drag})

	colour := gui.Shades.Brass
	if s.isHeld || gui.IsHovered(s.ID) {
		colour = gui.Colours.Accent
	}
	gui.Fill(track, track.W/2, gui.Colours.Field)
	gui.Outline(track, track.W/2, 1, gui.Colours.Edge)
	gui.Fill(thumb, track.W/2, colour)
}
