package ui

import (
	"slices"
	"strings"
	"unicode"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
)

// An inputPoller turns Ebitengine's state of the mouse and the keyboard into events.
type inputPoller struct {
	pointer scene.Point
	// buttonHeld is true from a Press event until its Release.
	buttonHeld bool
	focused    bool
	events     []input.Event
}

// A held key repeats after repeatDelay ticks, and then every repeatInterval ticks.
const (
	repeatDelay    = 24
	repeatInterval = 3
)

// specialKeys lists the keys that type no character. Keys that are pressed in the same tick are reported in this
// order, so the keys that edit come before the keys that commit.
var specialKeys = [...]struct {
	key     ebiten.Key
	kind    input.Kind
	repeats bool
}{
	{ebiten.KeyBackspace, input.Backspace, true},
	{ebiten.KeyDelete, input.Delete, true},
	{ebiten.KeyTab, input.Tab, true},
	{ebiten.KeyArrowUp, input.Up, true},
	{ebiten.KeyArrowDown, input.Down, true},
	{ebiten.KeyArrowLeft, input.Left, true},
	{ebiten.KeyArrowRight, input.Right, true},
	{ebiten.KeyPageUp, input.PageUp, true},
	{ebiten.KeyPageDown, input.PageDown, true},
	{ebiten.KeyHome, input.Home, false},
	{ebiten.KeyEnd, input.End, false},
	{ebiten.KeyEscape, input.Escape, false},
	{ebiten.KeyEnter, input.Enter, false},
	{ebiten.KeyNumpadEnter, input.Enter, false},
	{ebiten.KeyF11, input.Fullscreen, false},
}

// poll returns the events of this tick, with positions in points. The slice is valid until the next call.
func (p *inputPoller) poll(scale float64) []input.Event {
	p.events = p.events[:0]
	// Losing the focus also releases the mouse button, which must not count as a click. So Blur comes first.
	focused := ebiten.IsFocused()
	if p.focused && !focused {
		p.add(input.Event{Kind: input.Blur})
	}
	p.focused = focused
	p.pollMouse(scale)
	p.pollChars()
	p.pollShortcuts()
	p.pollSpecialKeys()
	return p.events
}

func (p *inputPoller) add(event input.Event) {
	event.At = p.pointer
	p.events = append(p.events, event)
}

// pollMouse reports the pointer's movement, its buttons and its wheel.
func (p *inputPoller) pollMouse(scale float64) {
	x, y := ebiten.CursorPositionF()
	if at := (scene.Point{X: x / scale, Y: y / scale}); at != p.pointer {
		p.pointer = at
		p.add(input.Event{Kind: input.Move})
	}

	// A press and a release can fall in the same tick, in either order.
	pressed := inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft)
	released := inpututil.IsMouseButtonJustReleased(ebiten.MouseButtonLeft)
	if p.buttonHeld && (released || !ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft)) {
		p.add(input.Event{Kind: input.Release})
		p.buttonHeld = false
		released = false // That release ended the earlier press, and not one in this tick.
	}
	if pressed {
		p.add(input.Event{Kind: input.Press})
		p.buttonHeld = !released
		if released {
			p.add(input.Event{Kind: input.Release})
		}
	}

	if inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonRight) {
		p.add(input.Event{Kind: input.RightPress})
	}
	if _, delta := ebiten.Wheel(); delta != 0 {
		p.add(input.Event{Kind: input.Wheel, WheelDelta: delta})
	}
}

// pollChars reports the characters that were typed. An event's Key is the character itself in upper case, so any
// Latin layout works. For a letter of another script, Key is the letter in that position on a US keyboard.
func (p *inputPoller) pollChars() {
	chars := ebiten.AppendInputChars(nil)
	if len(chars) == 0 {
		return
	}
	isNotLetter := func(key ebiten.Key) bool { return key < ebiten.KeyA || key > ebiten.KeyZ }
	letterKeys := slices.DeleteFunc(inpututil.AppendJustPressedKeys(nil), isNotLetter)
	for _, char := range chars {
		key := unicode.ToUpper(char)
		if char > unicode.MaxASCII && !unicode.Is(unicode.Latin, char) && len(letterKeys) > 0 {
			key = 'A' + rune(letterKeys[0]-ebiten.KeyA)
			if len(letterKeys) > 1 {
				letterKeys = letterKeys[1:]
			}
		}
		p.add(input.Event{Kind: input.Char, Char: char, Key: key})
	}
}

// pollShortcuts reports Paste and SelectAll. It goes by the letter on a key if the layout has a Latin letter
// there, and otherwise by the key's position.
func (p *inputPoller) pollShortcuts() {
	if ebiten.IsKeyPressed(ebiten.KeyShift) && inpututil.IsKeyJustPressed(ebiten.KeyInsert) {
		p.add(input.Event{Kind: input.Paste})
	}
	hasModifier := ebiten.IsKeyPressed(ebiten.KeyControl) || ebiten.IsKeyPressed(ebiten.KeyMeta)
	// Windows reports AltGr, which types characters, as Ctrl and Alt together.
	if !hasModifier || ebiten.IsKeyPressed(ebiten.KeyAlt) {
		return
	}
	for _, key := range inpututil.AppendJustPressedKeys(nil) {
		letter := ebiten.KeyName(key)
		if len(letter) != 1 {
			letter = key.String()
		}
		switch strings.ToUpper(letter) {
		case "V":
			p.add(input.Event{Kind: input.Paste})
		case "A":
			p.add(input.Event{Kind: input.SelectAll})
		}
	}
}

// pollSpecialKeys reports each of the specialKeys when it is pressed, and again while it is held if it repeats.
func (p *inputPoller) pollSpecialKeys() {
	for _, special := range specialKeys {
		ticks := inpututil.KeyPressDuration(special.key)
		repeating := special.repeats && ticks >= repeatDelay && ticks%repeatInterval == 0
		if !repeating && !inpututil.IsKeyJustPressed(special.key) {
			continue
		}
		kind := special.kind
		if kind == input.Tab && ebiten.IsKeyPressed(ebiten.KeyShift) {
			kind = input.BackTab
		}
		p.add(input.Event{Kind: kind})
	}
}
