//go:build !js

package ui

import (
	"image"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// An inputPoller turns Ebitengine's state of the mouse and the keyboard into events.
type inputPoller struct {
	pointer scene.Point
	// buttonHeld is true from a Press event until its Release.
	buttonHeld bool
	focused    bool
	events     []input.Event

	method *inputMethod
	chars  input.CharDecoder
	// composition is what the last Compose event said.
	composition input.Composition
}

func newInputPoller(*widget.GUI) *inputPoller { return &inputPoller{method: newInputMethod()} }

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

// keypadTwins maps a key to the key of the numeric keypad that does the same while Num Lock is off.
var keypadTwins = map[ebiten.Key]ebiten.Key{
	ebiten.KeyInsert:     ebiten.KeyNumpad0,
	ebiten.KeyDelete:     ebiten.KeyNumpadDecimal,
	ebiten.KeyEnd:        ebiten.KeyNumpad1,
	ebiten.KeyArrowDown:  ebiten.KeyNumpad2,
	ebiten.KeyPageDown:   ebiten.KeyNumpad3,
	ebiten.KeyArrowLeft:  ebiten.KeyNumpad4,
	ebiten.KeyArrowRight: ebiten.KeyNumpad6,
	ebiten.KeyHome:       ebiten.KeyNumpad7,
	ebiten.KeyArrowUp:    ebiten.KeyNumpad8,
	ebiten.KeyPageUp:     ebiten.KeyNumpad9,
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

	// A click may take the keyboard from a text field, so a composition must be confirmed before the click.
	wasComposing := p.composition.Text != ""
	if wasComposing {
		p.pollText(!focused || inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft))
		p.pollMouse(scale)
	} else {
		p.pollMouse(scale)
		p.pollText(false)
	}
	// During a composition, keys such as Enter and Backspace belong to the input method, but macOS reports them too.
	if !wasComposing && p.composition.Text == "" {
		p.pollShortcuts()
		p.pollSpecialKeys()
	}
	return p.events
}

// followFocus tells the input method which text field has the keyboard. It must be called at the end of every tick.
func (p *inputPoller) followFocus(gui *widget.GUI, scale float64) {
	var id widget.ID
	field, r := gui.EditedField()
	if field != nil {
		id = field.ID
	}
	pixels := func(points float64) int { return int(points * scale) }
	p.method.follow(id, image.Rect(pixels(r.X), pixels(r.Y), pixels(r.Right()), pixels(r.Bottom())))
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

// pollText reports the characters that were typed, and any change in the input method's composition. If confirm is
// true, an unfinished composition counts as typed.
func (p *inputPoller) pollText(confirm bool) {
	edit, composition := p.method.poll(confirm)
	for range edit.erased {
		p.add(input.Event{Kind: input.Backspace})
	}
	typing := input.Typing{
		Now:         time.Now(),
		Text:        edit.text,
		Keys:        pressedCharKeys(),
		Shift:       ebiten.IsKeyPressed(ebiten.KeyShift),
		InTextField: p.method.isEditing(),
		Flush:       isAnySpecialKeyPressed(),
	}
	if len(typing.Text) == 0 { // X11 and Windows report ordinary typing in both ways, so only one may count.
		typing.Text = ebiten.AppendInputChars(nil)
	}
	typing.NonLatin = len(typing.Keys) > 0 && !hasLatinLayout()
	events, withheld := p.chars.Decode(typing)
	for _, event := range events {
		p.add(event)
	}
	if withheld {
		p.method.requestReset()
	}
	if p.composition != composition {
		p.composition = composition
		p.add(input.Event{Kind: input.Compose, Composition: p.composition})
	}
}

// pollShortcuts reports Paste and SelectAll. It goes by the letter on a key if the layout has Latin letters,
// and otherwise by the key's position.
func (p *inputPoller) pollShortcuts() {
	if ebiten.IsKeyPressed(ebiten.KeyShift) && isTriggered(ebiten.KeyInsert, false) {
		p.add(input.Event{Kind: input.Paste})
	}
	hasModifier := ebiten.IsKeyPressed(ebiten.KeyControl) || ebiten.IsKeyPressed(ebiten.KeyMeta)
	// Windows reports AltGr, which types characters, as Ctrl and Alt together.
	if !hasModifier || ebiten.IsKeyPressed(ebiten.KeyAlt) {
		return
	}
	for _, key := range inpututil.AppendJustPressedKeys(nil) {
		letter := ebiten.KeyName(key)
		if !isLatinLetter(letter) && !hasLatinLayout() {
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
		if !isTriggered(special.key, special.repeats) {
			continue
		}
		kind := special.kind
		if kind == input.Tab && ebiten.IsKeyPressed(ebiten.KeyShift) {
			kind = input.BackTab
		}
		p.add(input.Event{Kind: kind})
	}
}

func isAnySpecialKeyPressed() bool {
	for _, special := range specialKeys {
		if isTriggered(special.key, false) {
			return true
		}
	}
	return false
}

// isTriggered reports whether a key, or its twin on the keypad, was pressed in this tick or is due to repeat.
func isTriggered(key ebiten.Key, repeats bool) bool {
	ticks := inpututil.KeyPressDuration(key)
	isRepeating := repeats && ticks >= repeatDelay && ticks%repeatInterval == 0
	if isRepeating || inpututil.IsKeyJustPressed(key) {
		return true
	}
	twin, hasTwin := keypadTwins[key]
	return hasTwin && !ebiten.IsNumLockOn() && isTriggered(twin, repeats)
}
