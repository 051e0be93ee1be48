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

// devices turns the state of the mouse and the keyboard into events.
type devices struct {
	pointer       scene.Point
	held, focused bool
	events        []input.Event
}

// A held key repeats after repeatDelay ticks, and then every repeatEvery.
const repeatDelay, repeatEvery = 24, 3

// keys is in the order in which those of one tick are taken: what edits comes before what commits.
var keys = [...]struct {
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

// poll returns the events of this tick. The slice is good until the next call.
func (d *devices) poll(scale float64) []input.Event {
	d.events = d.events[:0]
	// Losing the focus also lets go of the mouse button, which must not count as a choice. So it comes first.
	focused := ebiten.IsFocused()
	if d.focused && !focused {
		d.add(input.Event{Kind: input.Blur})
	}
	d.focused = focused
	d.pollMouse(scale)
	d.pollChars()
	d.pollShortcuts()
	for _, k := range keys {
		ticks := inpututil.KeyPressDuration(k.key)
		if inpututil.IsKeyJustPressed(k.key) || k.repeats && ticks >= repeatDelay && ticks%repeatEvery == 0 {
			if k.kind == input.Tab && ebiten.IsKeyPressed(ebiten.KeyShift) {
				k.kind = input.BackTab
			}
			d.add(input.Event{Kind: k.kind})
		}
	}
	return d.events
}

func (d *devices) add(e input.Event) {
	e.At = d.pointer
	d.events = append(d.events, e)
}

func (d *devices) pollMouse(scale float64) {
	x, y := ebiten.CursorPositionF()
	if at := (scene.Point{X: x / scale, Y: y / scale}); at != d.pointer {
		d.pointer = at
		d.add(input.Event{Kind: input.Move})
	}
	// A press and a release can share a tick, in either order.
	pressed, released := inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft), inpututil.IsMouseButtonJustReleased(ebiten.MouseButtonLeft)
	if d.held && (released || !ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft)) {
		d.held, released = false, false
		d.add(input.Event{Kind: input.Release})
	}
	if pressed {
		d.held = !released
		if d.add(input.Event{Kind: input.Press}); released {
			d.add(input.Event{Kind: input.Release})
		}
	}
	if inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonRight) {
		d.add(input.Event{Kind: input.RightPress})
	}
	if _, turn := ebiten.Wheel(); turn != 0 {
		d.add(input.Event{Kind: input.Wheel, WheelDelta: turn})
	}
}

// pollShortcuts goes by the letter on a key where the layout has a Latin one there, and otherwise by its place.
func (d *devices) pollShortcuts() {
	if ebiten.IsKeyPressed(ebiten.KeyShift) && inpututil.IsKeyJustPressed(ebiten.KeyInsert) {
		d.add(input.Event{Kind: input.Paste})
	}
	// Windows reports AltGr, which types characters, as Ctrl and Alt.
	if !ebiten.IsKeyPressed(ebiten.KeyControl) && !ebiten.IsKeyPressed(ebiten.KeyMeta) || ebiten.IsKeyPressed(ebiten.KeyAlt) {
		return
	}
	for _, key := range inpututil.AppendJustPressedKeys(nil) {
		letter := ebiten.KeyName(key)
		if len(letter) != 1 {
			letter = key.String()
		}
		if kind, ok := map[string]input.Kind{"V": input.Paste, "A": input.SelectAll}[strings.ToUpper(letter)]; ok {
			d.add(input.Event{Kind: kind})
		}
	}
}

// pollChars reads letters as they are typed, so that any Latin layout works. On
// a layout with other letters it falls back on where the key is.
func (d *devices) pollChars() {
	chars := ebiten.AppendInputChars(nil)
	if len(chars) == 0 {
		return
	}
	places := slices.DeleteFunc(inpututil.AppendJustPressedKeys(nil), func(k ebiten.Key) bool { return k < ebiten.KeyA || k > ebiten.KeyZ })
	for _, char := range chars {
		key := unicode.ToUpper(char)
		if char > unicode.MaxASCII && !unicode.Is(unicode.Latin, char) && len(places) > 0 {
			if key = 'A' + rune(places[0]-ebiten.KeyA); len(places) > 1 {
				places = places[1:]
			}
		}
		d.add(input.Event{Kind: input.Char, Char: char, Key: key})
	}
}
