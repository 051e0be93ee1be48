package input

import (
	"slices"
	"time"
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
	Now time.Time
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
	// Flush is true if a key such as Enter went down, which the earlier keys must not come after.
	Flush bool
}

const (
	// charTimeout is how long a key may take to type its character.
	charTimeout = 80 * time.Millisecond
	// overdueTimeout is how much longer the character is expected. After that, the same letter is new input.
	overdueTimeout = time.Second
)

// A CharDecoder turns [Typing] into Char events, so that shortcuts work on every layout and under every input method.
// The zero value is ready for use.
//
// An input method withholds the characters of the keys that it sees. It may deliver them a few frames later, or turn
// them into other text. Outside a text field, the decoder reports a key from its label if no character comes in time.
type CharDecoder struct {
	// waiting holds the keys that have typed nothing yet, the oldest first.
	waiting []waitingKey
	// overdue holds the characters that were reported from a key's label. They are dropped if they arrive after all.
	overdue []rune
	// overdueUntil is when those characters are given up.
	overdueUntil time.Time
}

// A waitingKey is a key press, with the state of the keyboard at that time.
type waitingKey struct {
	KeyPress
	shift, nonLatin bool
	deadline        time.Time
}

// Decode returns the Char events of one frame. It also reports whether an input method has kept a key that was pressed
// outside a text field, and so may have begun a composition that nobody wants.
func (d *CharDecoder) Decode(typing Typing) (events []Event, withheld bool) {
	deadline := typing.Now.Add(charTimeout)
	for _, key := range typing.Keys {
		waiting := waitingKey{KeyPress: key, shift: typing.Shift, nonLatin: typing.NonLatin, deadline: deadline}
		d.waiting = append(d.waiting, waiting)
	}
	events = d.decodeText(typing.Text)
	if len(events) > 0 { // On X11, an input method delivers a backlog at one character to a frame.
		for i := range d.waiting {
			d.waiting[i].deadline = deadline
		}
	}
	if typing.InTextField {
		d.waiting = nil
	}
	for len(d.waiting) > 0 && (typing.Flush || typing.Now.After(d.waiting[0].deadline)) {
		if event, ok := d.waiting[0].eventFromLabel(); ok {
			events = append(events, event)
			d.overdue = append(d.overdue, unicode.ToLower(event.Char))
			d.overdueUntil = typing.Now.Add(overdueTimeout)
		}
		d.waiting = d.waiting[1:]
		withheld = true
	}
	if typing.Now.After(d.overdueUntil) {
		d.overdue = nil
	}
	return events, withheld
}

// decodeText returns the events for typed text, and stops waiting for the keys that typed it.
func (d *CharDecoder) decodeText(text []rune) []Event {
	var events []Event
	keys := slices.Clone(d.waiting) // A key that is pressed twice in one frame is listed once, so it may match twice.
	for _, char := range text {
		lower := unicode.ToLower(char)
		typesChar := func(key waitingKey) bool { return key.Label == string(lower) }
		if i := slices.IndexFunc(keys, typesChar); i >= 0 {
			events = append(events, keys[i].event(char))
			d.waiting = deleteFirst(d.waiting, keys[i])
		} else if slices.Contains(d.overdue, lower) {
			d.overdue = deleteFirst(d.overdue, lower)
		} else {
			events = append(events, Event{Kind: Char, Char: char, Key: ShortcutFor(char)})
			if char <= unicode.MaxASCII {
				d.waiting = nil // One of the keys typed this with a modifier, so no input method is in the way.
			}
		}
	}
	return events
}

// event returns the event for a character that the key has typed.
func (k waitingKey) event(char rune) Event {
	if k.nonLatin {
		return Event{Kind: Char, Char: char, Key: k.US}
	}
	return Event{Kind: Char, Char: char, Key: ShortcutFor(char)}
}

// eventFromLabel returns the event for a key that typed nothing. The result is false if the key's label does not tell
// what it would have typed.
func (k waitingKey) eventFromLabel() (Event, bool) {
	char, size := utf8.DecodeRuneInString(k.Label)
	event := k.event(char)
	if size == 0 || (k.shift && !unicode.IsLetter(event.Key)) {
		return Event{}, false
	}
	if k.shift {
		event.Char = unicode.ToUpper(char)
	}
	return event, true
}

// ShortcutFor returns the [Event.Key] of a character, going by the character alone.
func ShortcutFor(char rune) rune {
	const arabicQuestionMark, fullwidthQuestionMark = '\u061f', '\uff1f'
	if char == arabicQuestionMark || char == fullwidthQuestionMark {
		return '?'
	}
	return unicode.ToUpper(char)
}

func deleteFirst[T comparable](items []T, item T) []T {
	if i := slices.Index(items, item); i >= 0 {
		return slices.Delete(items, i, i+1)
	}
	return items
}
