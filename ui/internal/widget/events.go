package widget

import "spellcast/ui/internal/input"

// Handle routes one event to the open menu, a zone or the top screen. The event may change what the screens show,
// so [GUI.Build] must be called before the next one.
func (gui *GUI) Handle(event input.Event) {
	if event.Kind == input.Compose {
		gui.composition = event.Composition
		return
	}
	gui.usingMouse = event.IsMouse()
	if event.IsTouch {
		gui.isTouch = true
		gui.handleTouch(event)
		return
	}
	if gui.usingMouse {
		gui.isTouch = false
		gui.pointer = event.At
	}
	if gui.usingMouse || event.Kind == input.Blur {
		gui.touch = touchState{}
	}
	if gui.menu != nil {
		gui.handleMenuEvent(event)
		return
	}

	switch event.Kind {
	case input.Move:
		gui.handleDrag()
	case input.Press:
		gui.handlePress()
	case input.Release:
		gui.handleRelease()
	case input.RightPress:
		// The right button does nothing but close a menu.
	case input.Wheel:
		sendWheel(gui, event.WheelDelta)
	case input.Blur:
		gui.pressed = ID{}
	default:
		gui.handleKey(event)
	}
}

// IsMereHover reports whether an event can change nothing but what lies under the pointer. A build notices that by
// itself, so such an event needs no call of [GUI.Invalidate].
func (gui *GUI) IsMereHover(event input.Event) bool {
	if event.IsTouch || gui.isTouch {
		return false
	}
	return event.Kind == input.Move && gui.usingMouse && gui.menu == nil && gui.pressed == ID{}
}

// handleMenuEvent passes an event to the open menu alone, so that a click that closes the menu reaches nothing
// beneath it.
func (gui *GUI) handleMenuEvent(event input.Event) {
	choose, shouldClose := gui.menu.handle(event)
	if shouldClose {
		gui.menu = nil
		// Enter goes to the screen again, while Tab still moves on from the menu's control.
		gui.focusActive = false
		// A control that the menu covered does not count as hovered until the mouse moves.
		gui.usingMouse = false
	}
	if choose != nil {
		choose()
	}
}

// handlePress opens the menu of the control under the pointer, or else begins a click or a drag on that control.
func (gui *GUI) handlePress() {
	zone := gui.zones.topmostAt(gui.pointer, (*Zone).isControl)
	if zone == nil {
		return
	}
	gui.focus = zone.ID
	gui.focusActive = false
	if zone.Menu != nil {
		openMenu(gui, zone)
		return
	}
	gui.pressed = zone.ID
	gui.handleDrag()
}

// handleDrag tells the pressed control, if there is one, where the pointer is.
func (gui *GUI) handleDrag() {
	if zone := gui.Find(gui.pressed); zone != nil && zone.Drag != nil {
		zone.Drag(gui.pointer)
	}
}

// handleRelease clicks the pressed control, if the pointer is still on it.
func (gui *GUI) handleRelease() {
	pressed := gui.pressed
	gui.pressed = ID{}
	zone := gui.zones.topmostAt(gui.pointer, (*Zone).isControl)
	if zone != nil && zone.ID == pressed && zone.Click != nil {
		zone.Click()
	}
}

// sendWheel passes a turn of the wheel to the zone under the pointer.
func sendWheel(gui *GUI, delta float64) {
	if zone := gui.zones.topmostAt(gui.pointer, (*Zone).scrolls); zone != nil {
		turnWheel(gui, zone, delta)
	}
}

// turnWheel scrolls a zone by some notches of the wheel.
func turnWheel(gui *GUI, zone *Zone, delta float64) {
	switch {
	case zone.Wheel != nil:
		zone.Wheel(delta)
	case zone.WheelNotches != nil:
		if notches := gui.wheel.add(zone.Rect, delta); notches != 0 {
			zone.WheelNotches(notches)
		}
	default:
		zone.Scroll(delta * TouchTarget)
	}
}

// handleKey offers a keyboard event to the focused zone, and then to the top screen. Tab moves the focus without
// asking the screen, and the arrows move it only if the screen does not use them.
func (gui *GUI) handleKey(event input.Event) {
	if used := sendKeyToFocus(gui, event); used {
		return
	}
	if event.Kind != input.Tab && event.Kind != input.BackTab {
		if used := gui.topScreen.Key(gui, event); used {
			return
		}
	}
	switch event.Kind {
	case input.Tab, input.Down, input.Right:
		gui.moveFocus(1)
	case input.BackTab, input.Up, input.Left:
		gui.moveFocus(-1)
	default:
	}
}

// sendKeyToFocus offers a keyboard event to the focused zone, and reports whether the zone used it.
func sendKeyToFocus(gui *GUI, event input.Event) bool {
	zone := gui.focusedZone()
	if zone == nil {
		return false
	}
	if zone.Key != nil {
		if used := zone.Key(event); used {
			return true
		}
	}
	if !isActivation(event) {
		return false
	}
	if zone.Menu != nil {
		openMenu(gui, zone)
		return true
	}
	// A zone with keys of its own, such as a text field, leaves Enter to the screen.
	leavesEnter := zone.Key != nil && event.Kind == input.Enter
	if zone.Click == nil || leavesEnter {
		return false
	}
	zone.Click()
	return true
}

// isActivation reports whether an event is Enter or Space, the keys that use a control or choose a row of a menu.
func isActivation(event input.Event) bool {
	return event.Kind == input.Enter || (event.Kind == input.Char && event.Char == ' ')
}

// OpenMenu opens a menu at the control with that ID, which must have a menu of its own. A row of that menu can call it
// to lead on to a submenu.
func (gui *GUI) OpenMenu(owner ID, menu *Menu) {
	if zone := gui.Find(owner); zone != nil {
		gui.menu = menu
		menu.open(owner, false)
		menu.layOut(gui, zone.Rect)
	}
}

// openMenu opens a control's menu.
func openMenu(gui *GUI, owner *Zone) {
	gui.menu = owner.Menu()
	gui.menu.open(owner.ID, gui.usingMouse)
	gui.menu.layOut(gui, owner.Rect)
}
