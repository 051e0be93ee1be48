package widget

import (
	"slices"

	"spellcast/ui/internal/input"
)

// Handle leads one event to where it belongs. Build must be called before the next.
func (s *GUI) Handle(e input.Event) {
	switch e.Kind {
	case input.Move, input.Press, input.Release, input.RightPress, input.Wheel:
		s.pointer, s.pointing = e.At, true
	default:
		s.pointing = false
	}
	if s.menu != nil {
		s.handleMenu(e)
		return
	}

	switch e.Kind {
	case input.RightPress:
	case input.Move:
		s.drag()
	case input.Blur:
		s.pressed = ID{}
	case input.Press:
		s.press()
	case input.Release:
		z, pressed := s.under((*Zone).acts), s.pressed
		if s.pressed = (ID{}); z != nil && z.ID == pressed && z.Click != nil {
			z.Click()
		}
	case input.Wheel:
		if z := s.under(func(z *Zone) bool { return z.Wheel != nil }); z != nil {
			z.Wheel(e.WheelDelta)
		}
	default:
		s.key(e)
	}
}

// handleMenu gives an open menu everything, so that what closes it reaches nothing beneath.
func (s *GUI) handleMenu(e input.Event) {
	chosen, closed := s.menu.handle(e)
	if closed {
		// Enter now goes back to ending the turn, while Tab goes on from here.
		// Whatever the menu hid is not pointed at until the mouse moves.
		s.menu, s.armed, s.pointing = nil, false, false
	}
	if chosen != nil {
		chosen()
	}
}

func (s *GUI) press() {
	z := s.under((*Zone).acts)
	if z == nil {
		return
	}
	s.focus, s.armed = z.ID, false
	if z.Menu != nil {
		s.open(z, true)
	} else {
		s.pressed = z.ID
		s.drag()
	}
}

func (s *GUI) drag() {
	if z := s.Find(s.pressed); z != nil && z.Drag != nil {
		z.Drag(s.pointer)
	}
}

func (s *GUI) open(z *Zone, byMouse bool) {
	s.menu = z.Menu()
	s.menu.open(z.ID, byMouse)
	s.menu.place(s, z.Rect)
}

func (s *GUI) key(e input.Event) {
	z := s.focused()
	activates := z != nil && (e.Kind == input.Enter || e.Kind == input.Char && e.Char == ' ')
	switch {
	case z != nil && z.Key != nil && z.Key(e):
	case activates && z.Menu != nil:
		s.open(z, false)
	case activates && z.Click != nil && (z.Key == nil || e.Kind != input.Enter):
		z.Click()
	case e.Kind == input.Tab:
		s.step(1)
	case e.Kind == input.BackTab:
		s.step(-1)
	case s.top.Key(s, e):
	case e.Kind == input.Down, e.Kind == input.Right:
		s.step(1)
	case e.Kind == input.Up, e.Kind == input.Left:
		s.step(-1)
	}
}

// ClearFocus takes the keyboard from the control that has it, and reports whether one did.
func (s *GUI) ClearFocus() bool {
	had := s.focused() != nil
	s.Focus(ID{})
	return had
}

// step moves the focus to the next or the previous control.
func (s *GUI) step(by int) {
	stops := slices.DeleteFunc(slices.Clone(s.zones), func(z Zone) bool { return z.TabOrder == 0 })
	if len(stops) == 0 {
		return
	}
	slices.SortStableFunc(stops, func(a, b Zone) int { return a.TabOrder - b.TabOrder })
	at := slices.IndexFunc(stops, func(z Zone) bool { return z.ID == s.focus })
	if at < 0 && by < 0 {
		at = 0
	}
	s.Focus(stops[(at+by+len(stops))%len(stops)].ID)
}
