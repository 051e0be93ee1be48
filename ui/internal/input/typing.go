package input

import (
	"slices"
	"unicode"
	"unicode/utf8"
)

// A KeyPress is a press of a key that types a character.
type KeyPress struct {
	// Label is what the key types on the user's layout, with no modifier.
	Label string
	// US is what the key in the same place types on a US keyboard, in upper case.
	US rune
}

// Typing is what the keyboard did in one frame. The system reports the text and the keys separately.
type Typing struct {
	// Text is what was typed, in order.
	Text []rune
	// Keys holds the keys that went down, in no particular order. It leaves out those pressed with Ctrl, Alt or Cmd.
	Keys []KeyPress
	// Shift is true if a Shift key was down.
	Shift bool
	// NonLatin is true if the layout has no Latin letters.
	NonLatin bool
	// InTextField is true if a text field has the keyboard.
	InTextField bool
}

// maxAwaitedChars bounds [CharDecoder.awaited], since an input method may never deliver those characters.
const maxAwaitedChars = 32

// A CharDecoder turns [Typing] into Char events, so that shortcuts work on every layout and under every input method.
// The zero value is ready for use.
//
// An input method withholds the characters of the keys that it sees. It may deliver them a few frames later, or turn
// them into other text. Outside a text field, the decoder therefore reports such a key at once, from its label.
type CharDecoder struct {
	// awaited holds the characters that were reported from a key's label. They are dropped if they arrive after all.
	awaited []rune
}

// Decode returns the Char events of one frame. It also reports whether an input method withheld a key outside a text
// field, and so may have begun a composition that nobody wants.
func (d *CharDecoder) Decode(typing Typing) (events []Event, withheld bool) {
	silentKeys := slices.Clone(typing.Keys)
	for _, char := range typing.Text {
		typesChar := func(key KeyPress) bool { return key.Label == string(unicode.ToLower(char)) }
		if i := slices.IndexFunc(typing.Keys, typesChar); i >= 0 {
			events = append(events, typing.charEvent(char, typing.Keys[i]))
			silentKeys = removeFirst(silentKeys, typing.Keys[i])
			continue
		}
		if i := slices.Index(d.awaited, unicode.ToLower(char)); i >= 0 {
			d.awaited = slices.Delete(d.awaited, i, i+1)
			continue
		}
		events = append(events, Event{Kind: Char, Char: char, Key: shortcutFor(char)})
		if char <= unicode.MaxASCII {
			silentKeys = nil // One of the keys typed this with a modifier, so no input method is in the way.
		}
	}
	if typing.InTextField {
		return events, false
	}
	for _, key := range silentKeys {
		if event, ok := typing.eventFromLabel(key); ok {
			events = append(events, event)
			d.awaited = append(d.awaited, unicode.ToLower(event.Char))
			withheld = true
		}
	}
	d.awaited = d.awaited[max(0, len(d.awaited)-maxAwaitedChars):]
	return events, withheld
}

// charEvent returns the event for a character that a known key typed.
func (t Typing) charEvent(char rune, key KeyPress) Event {
	if t.NonLatin {
		return Event{Kind: Char, Char: char, Key: key.US}
	}
	return Event{Kind: Char, Char: char, Key: shortcutFor(char)}
}

// eventFromLabel returns the event for a key that typed nothing. The result is false if the key's label does not tell
// what it would have typed.
func (t Typing) eventFromLabel(key KeyPress) (Event, bool) {
	char, size := utf8.DecodeRuneInString(key.Label)
	event := t.charEvent(char, key)
	if size == 0 || (t.Shift && !unicode.IsLetter(event.Key)) {
		return Event{}, false
	}
	if t.Shift {
		event.Char = unicode.ToUpper(char)
	}
	return event, true
}

// shortcutFor returns the [Event.Key] of a character, going by the character alone.
func shortcutFor(char rune) rune {
	const arabicQuestionMark, fullwidthQuestionMark = '\u061f', '\uff1f'
	if char == arabicQuestionMark || char == fullwidthQuestionMark {
		return '?'
	}
	return unicode.ToUpper(char)
}

func removeFirst(keys []KeyPress, key KeyPress) []KeyPress {
	if i := slices.Index(keys, key); i >= 0 {
		return slices.Delete(keys, i, i+1)
	}
	return keys
}
