package widget

import (
	"math"
	"slices"
	"time"

	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
)

const (
	// TouchTarget is the least width and height of a control that a finger can press reliably, in points.
	TouchTarget = 44
	// LongPressTime is how long a finger must rest on a zone before the zone's tooltip is shown.
	LongPressTime = 450 * time.Millisecond
	// tapTolerance is how far a finger may move and still make a tap or a long press.
	tapTolerance = 10
)

// A touchPhase says what the latest touch is doing.
type touchPhase uint8

const (
	touchEnded      touchPhase = iota // No finger is down.
	touchResting                      // The finger has hardly moved, so it may yet tap, press long, drag or scroll.
	touchDragging                     // The finger acts as a mouse with its button down.
	touchScrolling                    // The finger moves the contents of a zone, or the rows of the open menu.
	touchExplaining                   // The finger has pressed long, and shows the tooltip of whatever it is on.
)

// A touchState follows one finger from its press to its release.
type touchState struct {
	phase touchPhase
	// start is where the finger came down, and startedAt is when.
	start     scene.Point
	startedAt time.Time
	// keepsTooltip is true from a long press, or a tap on no control, until the next touch. The tooltip outlasts the
	// touch, because the finger may have hidden part of it.
	keepsTooltip bool
	scroll       dragScroll
}

// IsTouch reports whether the player uses a finger rather than a mouse. Screens then leave out hints about keys.
func (gui *GUI) IsTouch() bool { return gui.isTouch }

// SetTouch says whether the device is worked by touch. The next pointer event corrects that.
func (gui *GUI) SetTouch(isTouch bool) { gui.isTouch = isTouch }

// AdvanceTouch recognises a long press, and keeps a flung list moving. It reports whether the scene has to be built
// again. Call it after each tick's events, so that a slow frame cannot turn a tap into a long press.
func (gui *GUI) AdvanceTouch() (changed bool) {
	touch := &gui.touch
	isLongPress := touch.phase == touchResting && gui.Now.Sub(touch.startedAt) >= LongPressTime
	if isLongPress && gui.menu == nil && gui.zones.topmostAt(gui.pointer, (*Zone).hasTooltip) != nil {
		touch.phase = touchExplaining
		touch.keepsTooltip = true
		gui.pressed = ID{}
		return true
	}
	return touch.scroll.coast(gui)
}

// isHovering reports whether the pointer counts as being over whatever lies beneath it.
func (gui *GUI) isHovering() bool {
	if !gui.isTouch {
		return gui.usingMouse
	}
	return gui.touch.phase == touchResting || gui.touch.phase == touchDragging || gui.touch.keepsTooltip
}

// handleTouch turns a finger's events into a tap, a drag or scrolling.
func (gui *GUI) handleTouch(event input.Event) {
	switch event.Kind {
	case input.Press:
		gui.beginTouch(event.At)
	case input.Move:
		gui.moveTouch(event.At)
	case input.Release:
		gui.moveTouch(event.At)
		gui.endTouch()
	default:
	}
}

// beginTouch presses the control under the finger, or the nearest small one.
func (gui *GUI) beginTouch(point scene.Point) {
	stopsFling := gui.touch.scroll.isCoasting()
	gui.touch = touchState{phase: touchResting, start: point, startedAt: gui.Now}
	gui.pointer = point
	if gui.menu != nil {
		gui.sendToMenu(input.Press)
		if gui.menu == nil {
			gui.touch.phase = touchEnded // The rest of a touch that closes a menu reaches nothing beneath it.
		}
		return
	}
	zone := gui.zones.controlNear(point)
	if zone == nil || stopsFling {
		return
	}
	gui.pointer = point.Square(1).Within(zone.Rect).Centre()
	// In a list that scrolls, a finger that lands on a control may only want to scroll, so a menu waits for the tap.
	if zone.Menu != nil && gui.zones.scrollerAt(point, false) == nil {
		gui.handlePress()
		return
	}
	gui.pressed = zone.ID
}

// moveTouch follows the finger. The first real movement decides between scrolling and dragging.
func (gui *GUI) moveTouch(point scene.Point) {
	touch := &gui.touch
	if touch.phase == touchResting {
		dx, dy := math.Abs(point.X-touch.start.X), math.Abs(point.Y-touch.start.Y)
		if math.Hypot(dx, dy) <= tapTolerance {
			return
		}
		touch.phase = touchDragging
		if isSideways := dx > dy; gui.canScroll(touch.start, isSideways) {
			touch.phase = touchScrolling
			touch.scroll = newDragScroll(touch.start, isSideways, touch.startedAt)
			gui.pressed = ID{}
		}
	}
	switch touch.phase {
	case touchScrolling:
		touch.scroll.follow(gui, point)
	case touchDragging:
		gui.pointer = point
		if gui.menu != nil {
			gui.sendToMenu(input.Move)
		} else {
			gui.handleDrag()
		}
	case touchExplaining:
		gui.pointer = point
	case touchEnded, touchResting:
	}
}

// canScroll reports whether a drag from a point, in that direction, has anything to scroll.
func (gui *GUI) canScroll(from scene.Point, isSideways bool) bool {
	if gui.menu != nil {
		return !isSideways && gui.menu.scrollsByDrag()
	}
	return gui.zones.scrollerAt(from, isSideways) != nil
}

// endTouch acts on the lifting of the finger.
func (gui *GUI) endTouch() {
	phase := gui.touch.phase
	gui.touch.phase = touchEnded
	switch {
	case phase == touchScrolling:
		gui.touch.scroll.release(gui)
	case phase == touchExplaining || phase == touchEnded:
	case gui.menu != nil:
		gui.sendToMenu(input.Release)
	case phase == touchDragging:
		gui.handleRelease()
	default:
		gui.tap()
	}
}

// tap uses the pressed control. A tap on no control shows any tooltip there, and puts the on-screen keyboard away.
func (gui *GUI) tap() {
	if gui.pressed == (ID{}) {
		gui.touch.keepsTooltip = true
		gui.focusActive = false
		return
	}
	zone := gui.zones.topmostAt(gui.pointer, (*Zone).isControl)
	if zone == nil || zone.ID != gui.pressed {
		gui.pressed = ID{} // The screen has changed under the finger.
		return
	}
	gui.handlePress()
	if gui.menu != nil {
		gui.pressed = ID{}
		gui.sendToMenu(input.Release)
		return
	}
	gui.handleRelease()
}

// sendToMenu gives the open menu an event at the pointer.
func (gui *GUI) sendToMenu(kind input.Kind) {
	gui.handleMenuEvent(input.Event{Kind: kind, At: gui.pointer, IsTouch: true})
}

// controlNear returns the control at a point. If there is none, it returns the nearest control that would cover the
// point if it were as large as a TouchTarget, or nil.
func (zones zoneList) controlNear(point scene.Point) *Zone {
	if zone := zones.topmostAt(point, (*Zone).isControl); zone != nil {
		return zone
	}
	var nearest *Zone
	nearestDistance := math.Inf(1)
	for i := range zones {
		zone := &zones[i]
		if zone.BlocksPointer && zone.Rect.Contains(point) {
			nearest = nil
			nearestDistance = math.Inf(1)
		}
		target := zone.Rect.Centre().Around(max(zone.Rect.W, TouchTarget), max(zone.Rect.H, TouchTarget))
		if !zone.isControl() || !target.Contains(point) {
			continue
		}
		inside := point.Square(1).Within(zone.Rect).Centre()
		distance := math.Hypot(inside.X-point.X, inside.Y-point.Y)
		if distance < nearestDistance && zones.topmostAt(inside, (*Zone).isControl) == zone {
			nearest = zone
			nearestDistance = distance
		}
	}
	return nearest
}

// SmallTargets returns the controls that are narrower or lower than a [TouchTarget], apart from any that are partly
// scrolled out of sight. Tests of the portrait layouts expect none.
func (gui *GUI) SmallTargets() []Zone {
	const least = TouchTarget - 0.01
	var small []Zone
	for _, zone := range gui.zones {
		if zone.isControl() && !zone.isClipped && (zone.Rect.W < least || zone.Rect.H < least) {
			small = append(small, zone)
		}
	}
	return small
}

// ReachableControls returns the controls that no zone above them blocks off, from the bottom to the top. Tests of the
// portrait layouts expect them not to overlap.
func (gui *GUI) ReachableControls() []Zone {
	var controls []Zone
	for _, zone := range gui.zones {
		if zone.BlocksPointer && !zone.isControl() {
			isCovered := func(control Zone) bool { return !control.Rect.Intersect(zone.Rect).Empty() }
			controls = slices.DeleteFunc(controls, isCovered)
		}
		if zone.isControl() {
			controls = append(controls, zone)
		}
	}
	return controls
}
