package ui

import (
	"fmt"
	"image/color"
	"slices"
	"syscall/js"

	"spellcast/internal/sys/jsutil"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// editingKeys lists the keys that a text editor handles by itself.
var editingKeys = []input.Kind{
	input.Char, input.Backspace, input.Delete, input.Left, input.Right, input.Home, input.End,
}

// A textEditor is an HTML input element that lies over the text field that has the keyboard. It brings the browser's
// on-screen keyboard, input methods, selection and pasting. Ebitengine's package textinput cannot serve here, because
// it calls eval, which the page's Content-Security-Policy forbids.
type textEditor struct {
	element, canvas js.Value
	// shown is what the element was last set up for. It is the zero value while the element is hidden.
	shown editorPlacement
	// fields holds the rectangles of the text fields on the screen.
	fields []scene.Rect
	// touchStart is where the latest touch began.
	touchStart scene.Point
	// isGameAhead is true from a key that may move the focus or clear the field, until the game has acted on that key.
	isGameAhead bool
}

// An editorPlacement says which field the editor covers, and where that is.
type editorPlacement struct {
	id        widget.ID
	rect      scene.Rect
	pointSize float64
}

// newTextEditor adds a hidden editor to the page. It calls send with the whole text after each change.
func newTextEditor(canvas js.Value, send func(input.Event)) *textEditor {
	e := &textEditor{element: document.Call("createElement", "input"), canvas: canvas}
	e.element.Set("hidden", true)
	e.element.Set("autocomplete", "off")
	e.element.Set("spellcheck", false)
	e.element.Set("dir", "auto")
	// With a font of under 16 pixels, Safari would zoom in on the field.
	e.element.Get("style").Set("cssText", "position: fixed; box-sizing: border-box; margin: 0; padding: 0 8px; "+
		"border: 0; border-radius: 0; outline: 0; font: 16px system-ui, sans-serif; "+
		"user-select: text; -webkit-user-select: text")
	document.Get("body").Call("appendChild", e.element)
	jsutil.Listen(e.element, "input", func(js.Value) { send(input.Event{Kind: input.Edited, Text: e.text()}) })
	return e
}

func (e *textEditor) text() string   { return e.element.Get("value").String() }
func (e *textEditor) hasFocus() bool { return document.Get("activeElement").Equal(e.element) }

// takesKey reports whether a key edits the element's text. Any other key is the game's, and so are the keys that follow
// it in the same tick.
func (e *textEditor) takesKey(key input.Event) bool {
	if e.hasFocus() && !e.isGameAhead && slices.Contains(editingKeys, key.Kind) {
		return true
	}
	e.isGameAhead = true
	return false
}

// openIfTapped brings up the on-screen keyboard if a touch that began on a text field has ended on it. Safari allows
// that only while it handles the touch, so it cannot wait for the next tick.
func (e *textEditor) openIfTapped(touchEnd scene.Point) {
	isTapped := func(field scene.Rect) bool { return field.Contains(e.touchStart) && field.Contains(touchEnd) }
	if slices.ContainsFunc(e.fields, isTapped) {
		e.element.Set("hidden", false)
		e.element.Call("focus")
	}
}

// follow lays the editor over the field that has the keyboard, or hides it if none has. With a finger the editor takes
// the focus only when it is tapped, so that the keyboard does not cover a screen that has just opened.
func (e *textEditor) follow(gui *widget.GUI, pointSize float64) {
	e.isGameAhead = false
	e.fields = gui.TextFieldRects()
	field, rect := gui.EditedField()
	if field == nil {
		e.hide()
		return
	}
	isNewField := field.ID != e.shown.id
	if placement := (editorPlacement{id: field.ID, rect: rect, pointSize: pointSize}); placement != e.shown {
		e.shown = placement
		e.setUp(gui, field)
	}
	if e.text() != field.Text() {
		e.element.Set("value", field.Text())
	}
	if !gui.IsTouch() && !e.hasFocus() {
		e.element.Call("focus")
	}
	if isNewField && field.Selected && e.hasFocus() {
		e.element.Call("select")
	}
}

// setUp gives the element the place, the colours and the kind of the shown field.
func (e *textEditor) setUp(gui *widget.GUI, field *widget.TextField) {
	inner := e.shown.rect.Inset(4, 3) // The field's own border stays in sight.
	canvasBox := e.canvas.Call("getBoundingClientRect")
	pixels := func(origin, points float64) string { return fmt.Sprintf("%.1fpx", origin+points*e.shown.pointSize) }
	style := e.element.Get("style")
	style.Set("left", pixels(canvasBox.Get("left").Float(), inner.X))
	style.Set("top", pixels(canvasBox.Get("top").Float(), inner.Y))
	style.Set("width", pixels(0, inner.W))
	style.Set("height", pixels(0, inner.H))
	style.Set("background", cssColour(gui.Colours.Field))
	style.Set("color", cssColour(gui.Colours.Text))
	style.Set("caretColor", cssColour(gui.Colours.Accent))

	inputType := "text"
	if field.Secret {
		inputType = "password"
	}
	e.element.Set("type", inputType)
	e.element.Set("placeholder", field.Placeholder)
	e.element.Set("ariaLabel", field.ID.Name)
	e.element.Set("hidden", false)
}

// hide hides the element, which puts the on-screen keyboard away.
func (e *textEditor) hide() {
	if e.element.Get("hidden").Bool() {
		return
	}
	e.canvas.Call("focus")
	e.element.Set("hidden", true)
	e.element.Set("value", "") // The text may be a password.
	e.shown = editorPlacement{}
}

func cssColour(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }
