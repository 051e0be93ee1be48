// Package widget is the window's widgets. A screen is built afresh whenever
// anything changes: it draws on a Stage and says what each part of it does,
// and the Stage leads input there. None of this needs a display.
package widget

import (
	"slices"
	"time"

	"spellcast/themes"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
)

// A Screen is a page or a dialog.
type Screen interface {
	Build(*GUI)
	// Key takes a key that no control wanted, and reports whether it was used.
	Key(*GUI, input.Event) bool
}

// A Measurer knows how wide text is.
type Measurer interface {
	Width(text string, font scene.Font) float64
}

// An ID names a control, the same from one build to the next.
type ID struct {
	Name string
	N    int
}

// A Zone is a part of the screen that does something.
type Zone struct {
	ID   ID
	Rect scene.Rect
	// Click is for a button, and Menu for a control that opens one when pressed.
	Click func()
	Menu  func() *Menu
	// Drag is told where the pointer is, from a press on the zone until its release.
	Drag func(scene.Point)
	// Tooltip draws an explanation while the zone has the pointer or the focus.
	Tooltip func()
	Wheel   func(turn float64)
	// Key takes keys while the zone has the focus, and reports whether it used one.
	Key func(input.Event) bool
	// TabOrder, unless it is 0, lets the keyboard reach the zone: lower numbers first.
	TabOrder int
	// BlocksPointer keeps the pointer from the zones beneath, and Editable marks an entry.
	BlocksPointer, Editable bool
}

// A GUI holds the scene that is on show, and what the player is doing to it.
type GUI struct {
	scene.Scene
	Measurer
	Colours *themes.Palette
	Bounds  scene.Rect
	// FontVersion counts the fonts that have arrived late. Text measured before one did must be measured again.
	FontVersion int
	// Now is the time of this build, or of the input in hand.
	Now time.Time

	edition int
	top     Screen
	zones   []Zone
	wake    time.Time

	pointer scene.Point
	// pointing says that the mouse was used more lately than the keyboard.
	pointing     bool
	hot, pressed ID
	// focus is where Tab goes on from. It takes keys only while it is armed.
	focus ID
	armed bool
	menu  *Menu
}

// SetTheme sets the theme, and with it the colours.
func (s *GUI) SetTheme(theme *themes.Theme) { s.Theme, s.Colours = theme, &theme.Palette }

// Build makes the scene from screens, the last on top.
func (s *GUI) Build(screens ...Screen) {
	if top := screens[len(screens)-1]; top != s.top {
		s.top, s.focus, s.armed, s.menu, s.pressed = top, ID{}, false, nil, ID{}
	}
	// What is under the pointer is known only afterwards, so a change in it takes a second pass.
	for range 2 {
		s.Marks, s.zones, s.Clip, s.wake = s.Marks[:0], s.zones[:0], s.Bounds, time.Time{}
		s.Fill(s.Bounds, 0, s.Colours.Background)
		for _, screen := range screens {
			screen.Build(s)
		}
		if !s.settle() {
			break
		}
		s.Invalidate()
	}
	if z := s.focused(); z != nil && s.menu == nil {
		s.Outline(z.Rect.Inset(-3, -3), 11, 2, s.Colours.Text)
	}
	if s.menu != nil {
		s.menu.draw(s)
	} else if z := s.tipped(); z != nil {
		z.Tooltip()
	}
}

// settle closes a menu whose control has gone, and finds what the pointer is on. It reports whether either changed.
func (s *GUI) settle() (changed bool) {
	if s.menu != nil {
		if z := s.Find(s.menu.owner); z == nil || z.Menu == nil {
			s.menu, changed = nil, true
		} else {
			s.menu.place(s, z.Rect)
		}
	}
	hot := ID{}
	if z := s.under((*Zone).acts); z != nil && s.menu == nil && s.pointing {
		hot = z.ID
	}
	changed, s.hot = changed || hot != s.hot, hot
	return changed
}

// WakeAt asks for another build at that time, though nothing else should happen.
func (s *GUI) WakeAt(t time.Time) {
	if s.wake.IsZero() || t.Before(s.wake) {
		s.wake = t
	}
}

// RebuildDue reports whether the time has come that the last build asked to be woken at.
func (s *GUI) RebuildDue() bool { return !s.wake.IsZero() && !s.Now.Before(s.wake) }

// AddZone adds a zone, above those that are there.
func (s *GUI) AddZone(z Zone) {
	if z.Rect = z.Rect.Intersect(s.Clip); !z.Rect.Empty() {
		s.zones = append(s.zones, z)
	}
}

// DimBackground dims all that has been built so far, and puts it out of reach.
func DimBackground(s *GUI) {
	s.zones = s.zones[:0]
	s.Fill(s.Bounds, 0, scene.Fade(s.Colours.Background, 0.78))
}

// Find returns the zone with that ID, or nil.
func (s *GUI) Find(id ID) *Zone {
	if i := slices.IndexFunc(s.zones, func(z Zone) bool { return z.ID == id }); i >= 0 && id != (ID{}) {
		return &s.zones[i]
	}
	return nil
}

// Hovered reports whether the pointer is on a control, or its menu is open.
func (s *GUI) Hovered(id ID) bool { return id == s.hot || s.menu != nil && s.menu.owner == id }

// UsingMouse reports whether the mouse was used more lately than the keyboard.
func (s *GUI) UsingMouse() bool { return s.pointing }

// Pointer returns where the mouse is.
func (s *GUI) Pointer() scene.Point { return s.pointer }

// Menu returns the open menu, or nil.
func (s *GUI) Menu() *Menu { return s.menu }

// Focus gives a control the keyboard. The zero ID takes it from all.
func (s *GUI) Focus(id ID) { s.focus, s.armed = id, id != ID{} }

// HasFocus reports whether a control has the keyboard.
func (s *GUI) HasFocus(id ID) bool { return s.armed && s.focus == id }

// FocusFirst gives a control the keyboard if none has had it on this screen.
func (s *GUI) FocusFirst(id ID) {
	if s.focus == (ID{}) {
		s.Focus(id)
	}
}

func (s *GUI) focused() *Zone {
	if !s.armed {
		return nil
	}
	return s.Find(s.focus)
}

func (z *Zone) acts() bool { return z.Click != nil || z.Menu != nil || z.Drag != nil }

// under returns the topmost zone at the pointer that is wanted, or nil.
func (s *GUI) under(wanted func(*Zone) bool) *Zone {
	for i := range slices.Backward(s.zones) {
		switch z := &s.zones[i]; {
		case !z.Rect.Contains(s.pointer):
		case wanted(z):
			return z
		case z.BlocksPointer:
			return nil
		}
	}
	return nil
}

func (s *GUI) tipped() *Zone {
	if s.pointing {
		return s.under(func(z *Zone) bool { return z.Tooltip != nil })
	}
	if z := s.focused(); z != nil && z.Tooltip != nil {
		return z
	}
	return nil
}
