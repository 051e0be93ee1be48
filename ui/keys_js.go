package ui

import (
	"strings"
	"syscall/js"
	"unicode"

	"spellcast/ui/internal/input"
)

// namedKeys maps the browser's names of the keys that type no character.
var namedKeys = map[string]input.Kind{
	"Enter":      input.Enter,
	"Escape":     input.Escape,
	"Tab":        input.Tab,
	"Backspace":  input.Backspace,
	"Delete":     input.Delete,
	"ArrowUp":    input.Up,
	"ArrowDown":  input.Down,
	"ArrowLeft":  input.Left,
	"ArrowRight": input.Right,
	"PageUp":     input.PageUp,
	"PageDown":   input.PageDown,
	"Home":       input.Home,
	"End":        input.End,
}

// keyEventOf converts a browser's keydown event. The result is false if the key is not the game's, because it is part
// of a shortcut of the browser or of an input method's composition.
func keyEventOf(event js.Value) (input.Event, bool) {
	// A browser that fills in a form sends events with no key.
	if !event.Get("key").Truthy() || event.Get("isComposing").Truthy() {
		return input.Event{}, false
	}
	name := event.Get("key").String()
	hasControl, hasAlt := event.Get("ctrlKey").Bool(), event.Get("altKey").Bool()
	// Windows reports AltGr, which types characters, as Ctrl and Alt together.
	if event.Get("metaKey").Bool() || hasControl != hasAlt {
		return input.Event{}, false
	}
	if kind, isNamed := namedKeys[name]; isNamed {
		if kind == input.Tab && event.Get("shiftKey").Bool() {
			kind = input.BackTab
		}
		return input.Event{Kind: kind}, true
	}
	chars := []rune(name)
	if len(chars) != 1 {
		return input.Event{}, false
	}
	key := input.ShortcutFor(chars[0])
	usLetter, isLetterKey := strings.CutPrefix(event.Get("code").String(), "Key")
	if isLetterKey && key > unicode.MaxASCII {
		key = rune(usLetter[0])
	}
	return input.Event{Kind: input.Char, Char: chars[0], Key: key}, true
}
