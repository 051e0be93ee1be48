package widget

import (
	"math"

	"spellcast/ui/internal/scene"
)

// A ScrollArea shows part of something that is taller than its room. A finger or the wheel scrolls it. A screen keeps
// it from one build to the next, and the zero value is scrolled to the top.
type ScrollArea struct {
	// offset is how far the top of the contents lies above the top of the viewport.
	offset float64
	// viewport and height are from the latest build.
	viewport scene.Rect
	height   float64
	// followed is the control that had the keyboard focus in the latest call of FollowFocus.
	followed ID
}

// Build calls build to draw the contents, clipped to the viewport. Its argument is as wide and as high as the viewport,
// but has been moved up by the scrolling. It may draw below that rectangle, and returns the height that it has used.
// The scrollbar lies just outside the viewport's right edge.
func (a *ScrollArea) Build(gui *GUI, viewport scene.Rect, build func(content scene.Rect) (height float64)) {
	// The margin keeps outlines and focus rings at the sides from being cut off.
	const sideMargin = 4
	a.viewport = viewport
	a.ScrollTo(a.offset)
	if a.maxOffset() > 0 {
		gui.AddZone(Zone{Rect: viewport, Scroll: a.scrollBy})
	}
	previousHeight := a.height
	gui.Clipped(viewport.Inset(-sideMargin, 0), func() { a.height = build(viewport.Add(0, -a.offset)) })
	if a.height != previousHeight {
		gui.needsAnotherPass = true // The zone and the offset were based on the previous height.
	}
	track := scene.Rect{X: viewport.Right() + 2, Y: viewport.Y, W: 3, H: viewport.H}
	DrawScrollbar(gui, track, min(a.offset, a.maxOffset()), viewport.H, a.height)
}

// FollowFocus scrolls a control of the area to the middle once a key has given it the focus. Tab reaches only the
// controls that are in sight, so this lets it go on to the next. Call it after Build.
func (a *ScrollArea) FollowFocus(gui *GUI) {
	zone := gui.focusedZone()
	if zone == nil || zone.ID == a.followed {
		return
	}
	a.followed = zone.ID
	if centre := zone.Rect.Centre(); !gui.usingMouse && !gui.IsTouch() && a.viewport.Contains(centre) {
		a.ScrollTo(a.offset + math.Round(centre.Y-a.viewport.Centre().Y))
		gui.needsAnotherPass = true
	}
}

// Offset returns how far the contents are scrolled from their top, in points.
func (a *ScrollArea) Offset() float64 { return a.offset }

// ScrollTo scrolls to an offset from the top of the contents, or as near to it as the latest build allows.
func (a *ScrollArea) ScrollTo(offset float64) { a.offset = max(0, min(offset, a.maxOffset())) }

// Reveal scrolls as little as will show a rectangle of the latest build.
func (a *ScrollArea) Reveal(r scene.Rect) { a.ScrollTo(a.offset + r.Y - r.Within(a.viewport).Y) }

func (a *ScrollArea) maxOffset() float64 { return max(0, a.height-a.viewport.H) }

// scrollBy is the area's [Zone.Scroll].
func (a *ScrollArea) scrollBy(distance float64) (hasMoved bool) {
	before := a.offset
	a.ScrollTo(a.offset - distance)
	return a.offset != before
}
