// Package input describes mouse, touch and keyboard events as plain values, which tests can create with no display.
package input

import "spellcast/ui/internal/scene"

// A Kind is the type of an event.
type Kind uint8

// The kinds of event.
const (
	Move       Kind = iota // The pointer moved.
	Press                  // The main mouse button went down.
	Release                // The main mouse button came up.
	RightPress             // The right mouse button went down.
	Wheel                  // The mouse wheel turned.
	Char                   // A character was typed.
	Compose                // The text that an input method is composing has changed.
	Blur                   // The window lost the keyboard focus.
	Paste                  // The user asked to paste. The text arrives later, in a Pasted event.
	Pasted                 // The text of the clipboard has arrived.
	Edited                 // The browser has changed the text of the field that has the keyboard.
	SelectAll              // The user asked to select all of a text field.

	// Each of the remaining kinds is a press of one key.
	Enter
	Escape
	Tab
	BackTab // Shift+Tab
	Backspace
	Delete
	Up
	Down
	Left
	Right
	PageUp
	PageDown
	Home
	End
	Fullscreen // F11
)

// An Event is one action of the user's.
type Event struct {
	Kind Kind
	// At is the position of the pointer, in a mouse event.
	At scene.Point
	// IsTouch is true in a Press, a Move or a Release that comes from a finger.
	IsTouch bool
	// WheelDelta is how many notches the wheel turned away from the user. A touchpad gives fractions.
	WheelDelta float64
	// Char is the character that was typed, in a Char event.
	Char rune
	// Key is Char in upper case, for matching shortcuts. On a layout without Latin letters, Key is the character
	// in the same place on a US keyboard.
	Key rune
	// Text is the text of the clipboard, in a Pasted event, or all of the new text, in an Edited event.
	Text string
	// Composition is set in a Compose event.
	Composition Composition
}

// A Composition is text that an input method is still working on. Once the user confirms it, it arrives as Char
// events, and the composition becomes empty.
type Composition struct {
	Text string
	// SelectionStart and SelectionEnd are the offsets, in bytes, of the part of Text that is being converted. If they
	// are equal, they are the position of the caret.
	SelectionStart, SelectionEnd int
}

// IsMouse reports whether the event comes from the mouse or a finger, and so has a position.
func (e Event) IsMouse() bool {
	switch e.Kind {
	case Move, Press, Release, RightPress, Wheel:
		return true
	default:
		return false
	}
}
