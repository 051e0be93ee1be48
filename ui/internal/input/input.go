// Package input is what the player does, as plain values that tests can make up.
package input

import "spellcast/ui/internal/scene"

// A Kind is a sort of event.
type Kind uint8

// The kinds of event. Press and Release are of the main mouse button.
const (
	Move Kind = iota
	Press
	Release
	RightPress
	Wheel
	// Char is a typed character.
	Char
	// Blur is the window losing the keyboard's focus.
	Blur
	// Paste asks for the clipboard's text, which comes later as Pasted.
	Paste
	Pasted
	SelectAll

	Enter
	Escape
	Tab
	BackTab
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
	Fullscreen
)

// An Event is one thing that the player did.
type Event struct {
	Kind Kind
	// At is where the pointer was, for the mouse's events.
	At scene.Point
	// WheelDelta is how many notches the wheel turned away from the player.
	WheelDelta float64
	// Char is the character typed. Key is the same in upper case, or for a
	// letter that is not Latin, the one in that place on a US keyboard.
	Char, Key rune
	// Text is what was pasted.
	Text string
}
