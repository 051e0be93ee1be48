package widget

import (
	"slices"

	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
)

// An ID identifies a control. It must stay the same from one build to the next. The zero ID means no control.
type ID struct {
	Name string
	// N tells apart controls of the same name, such as the rows of a list.
	N int
}

// A Zone is a rectangle of the screen that responds to input. Any of its functions may be nil. A zone that has a
// Click, a Menu or a Drag is a control.
type Zone struct {
	ID   ID
	Rect scene.Rect
	// Click is called when the mouse button is pressed and released on the zone, or on Enter or Space while the
	// zone has the focus.
	Click func()
	// Menu returns the menu to open when the zone is pressed. It takes precedence over Click.
	Menu func() *Menu
	// Drag is called with the position of the pointer, from a press on the zone until the release.
	Drag func(pointer scene.Point)
	// Tooltip draws an explanation while the zone is under the pointer or has the focus.
	Tooltip func()
	// Wheel is called with [input.Event.WheelDelta] when the wheel turns over the zone. It suits what can scroll by
	// any distance.
	Wheel func(delta float64)
	// WheelNotches is like Wheel, but is called only once the deltas add up to a whole notch. It suits what scrolls by
	// rows or by pages.
	WheelNotches func(notches int)
	// Scroll moves the zone's contents down, or to the right, by a distance in points, and reports whether they moved.
	// It follows a finger exactly, and the wheel calls it too unless the zone has a Wheel or a WheelNotches.
	Scroll func(distance float64) (hasMoved bool)
	// NotchLength is how far a finger must drag a zone with no Scroll, to count as one notch of the wheel. If it is 0,
	// that distance is a [TouchTarget].
	NotchLength float64
	// ScrollsSideways makes a finger scroll the zone by moving left and right, rather than up and down.
	ScrollsSideways bool
	// Key handles a keyboard event while the zone has the focus, and reports whether it used the event. Enter does
	// not call the Click of a zone that has a Key.
	Key func(event input.Event) bool
	// TabOrder, unless it is 0, lets Tab reach the zone. Lower numbers come first, and equal numbers come in the
	// order in which their zones were added.
	TabOrder int
	// BlocksPointer keeps the pointer from reaching the zones beneath this one.
	BlocksPointer bool
	// RepelsMenus keeps menus from covering the zone, which must lie along the top or the right of the window.
	RepelsMenus bool

	// field is the text field that the zone stands for, or nil.
	field *TextField
	// isClipped is true if part of the zone has been cut off.
	isClipped bool
}

func (z *Zone) isControl() bool  { return z.Click != nil || z.Menu != nil || z.Drag != nil }
func (z *Zone) hasTooltip() bool { return z.Tooltip != nil }
func (z *Zone) scrolls() bool    { return z.Wheel != nil || z.WheelNotches != nil || z.Scroll != nil }

// A zoneList holds the zones of one build, from the bottom to the top.
type zoneList []Zone

// find returns the first zone with the given ID. It returns nil if there is none, or if the ID is zero.
func (zones zoneList) find(id ID) *Zone {
	if id == (ID{}) {
		return nil
	}
	for i := range zones {
		if zones[i].ID == id {
			return &zones[i]
		}
	}
	return nil
}

// topmostAt returns the topmost zone that contains a point and matches. It returns nil if there is none, or if a
// zone above that one blocks the pointer.
func (zones zoneList) topmostAt(point scene.Point, matches func(*Zone) bool) *Zone {
	for i := range slices.Backward(zones) {
		zone := &zones[i]
		if !zone.Rect.Contains(point) {
			continue
		}
		if matches(zone) {
			return zone
		}
		if zone.BlocksPointer {
			return nil
		}
	}
	return nil
}

// nextTabStop returns the zone after (step 1) or before (step -1) the current one in the tab order. The result is
// false if Tab can reach no zone.
func (zones zoneList) nextTabStop(current ID, step int) (ID, bool) {
	stops := slices.DeleteFunc(slices.Clone(zones), func(zone Zone) bool { return zone.TabOrder == 0 })
	if len(stops) == 0 {
		return ID{}, false
	}
	slices.SortStableFunc(stops, func(a, b Zone) int { return a.TabOrder - b.TabOrder })
	index := slices.IndexFunc(stops, func(zone Zone) bool { return zone.ID == current })
	return stops[cycleIndex(index, step, len(stops))].ID, true
}

// cycleIndex returns the index after (step 1) or before (step -1) the given one in a list of n items, wrapping round.
// From index -1, which means none, it goes forwards to the first item or backwards to the last.
func cycleIndex(index, step, n int) int {
	if index < 0 && step < 0 {
		return n - 1
	}
	return (index + step + n) % n
}
