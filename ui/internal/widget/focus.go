package widget

import "spellcast/ui/internal/scene"

// Focus gives a control the keyboard focus. With the zero ID, no control has the focus.
func (gui *GUI) Focus(id ID) {
	gui.focus = id
	gui.focusActive = id != ID{}
}

// HasFocus reports whether a control has the keyboard focus.
func (gui *GUI) HasFocus(id ID) bool { return gui.focusActive && gui.focus == id }

// IsAnyFocused reports whether some control has the keyboard focus.
func (gui *GUI) IsAnyFocused() bool { return gui.focusedZone() != nil }

// FocusFirst gives a control the keyboard focus, unless another has been focused or pressed since the top screen
// changed or the focus was last cleared. A screen calls it in each build to choose its initial focus.
func (gui *GUI) FocusFirst(id ID) {
	if gui.focus == (ID{}) {
		gui.Focus(id)
	}
}

// ClearFocus takes the keyboard focus from the control that has it, and reports whether any control did.
func (gui *GUI) ClearFocus() bool {
	hadFocus := gui.focusedZone() != nil
	gui.Focus(ID{})
	return hadFocus
}

// IsEditing reports whether the keys go to a text field.
func (gui *GUI) IsEditing() bool {
	zone := gui.focusedZone()
	return zone != nil && zone.field != nil && gui.menu == nil
}

// EditedField returns the text field to which the keys go, and its rectangle. The field is nil if there is none.
func (gui *GUI) EditedField() (*TextField, scene.Rect) {
	if !gui.IsEditing() {
		return nil, scene.Rect{}
	}
	zone := gui.focusedZone()
	return zone.field, zone.Rect
}

// TextFieldRects returns the rectangles of the text fields that a tap could reach.
func (gui *GUI) TextFieldRects() []scene.Rect {
	var rects []scene.Rect
	for _, zone := range gui.zones {
		if zone.field != nil && gui.menu == nil {
			rects = append(rects, zone.Rect)
		}
	}
	return rects
}

// focusedZone returns the zone that has the keyboard focus, or nil.
func (gui *GUI) focusedZone() *Zone {
	if !gui.focusActive {
		return nil
	}
	return gui.Find(gui.focus)
}

// moveFocus moves the focus along the tab order, wrapping round. The step is 1 for forwards, and -1 for backwards.
func (gui *GUI) moveFocus(step int) {
	if next, ok := gui.zones.nextTabStop(gui.focus, step); ok {
		gui.Focus(next)
	}
}
