package ui

import (
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"

	"spellcast/internal/sys/jsutil"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

var document = js.Global().Get("document")

// An inputPoller queues the browser's events of the mouse, a finger and the keyboard. It does not ask Ebitengine, which
// keeps only the latest state, and so loses a tap that begins and ends within one slow frame.
//
// The browser runs a listener only while every goroutine is waiting, so the fields need no lock.
type inputPoller struct {
	canvas js.Value
	editor *textEditor
	// pointSize is how many CSS pixels a point has.
	pointSize float64
	focused   bool
	queue     []input.Event
	// pointer is where the mouse or the finger was last seen.
	pointer scene.Point
}

// newInputPoller starts listening, and tells the GUI whether the device is worked by touch.
func newInputPoller(gui *widget.GUI) *inputPoller {
	p := &inputPoller{canvas: document.Call("querySelector", "canvas"), pointSize: 1}
	p.editor = newTextEditor(p.canvas, p.add)
	gui.SetTouch(js.Global().Call("matchMedia", "(pointer: coarse)").Get("matches").Bool())

	p.canvas.Get("style").Set("touchAction", "none")
	jsutil.Listen(p.canvas, "pointerdown", p.onPointerDown)
	jsutil.Listen(p.canvas, "pointermove", func(event js.Value) { p.addPointerEvent(input.Move, event) })
	jsutil.Listen(p.canvas, "pointerup", func(event js.Value) { p.addPointerEvent(input.Release, event) })
	jsutil.Listen(p.canvas, "pointercancel", func(js.Value) { p.add(input.Event{Kind: input.Blur}) })
	jsutil.Listen(p.canvas, "touchend", func(js.Value) { p.editor.openIfTapped(p.pointer) })
	jsutil.Listen(p.canvas, "wheel", p.onWheel)
	jsutil.Listen(document, "keydown", p.onKeyDown)
	return p
}

// poll returns the events since the last tick, with positions in points.
func (p *inputPoller) poll(scale float64) []input.Event {
	p.pointSize = scale / ebiten.Monitor().DeviceScaleFactor()
	focused := ebiten.IsFocused()
	if p.focused && !focused {
		p.add(input.Event{Kind: input.Blur})
	}
	p.focused = focused
	events := p.queue
	p.queue = nil
	return events
}

// followFocus moves the text editor to the field that has the keyboard. It must be called at the end of every tick.
func (p *inputPoller) followFocus(gui *widget.GUI, _ float64) {
	if len(p.queue) == 0 { // Otherwise the editor may be ahead of the field.
		p.editor.follow(gui, p.pointSize)
	}
}

// add queues an event at the pointer's position.
func (p *inputPoller) add(event input.Event) {
	event.At = p.pointer
	p.queue = append(p.queue, event)
}

func (p *inputPoller) onPointerDown(event js.Value) {
	const mainButton, rightButton = 0, 2
	switch event.Get("button").Int() {
	case mainButton:
		// With the capture, a drag that leaves the page still ends in a release.
		p.canvas.Call("setPointerCapture", event.Get("pointerId"))
		p.addPointerEvent(input.Press, event)
		p.editor.touchStart = p.pointer
	case rightButton:
		p.addPointerEvent(input.RightPress, event)
	}
}

// addPointerEvent queues an event of the mouse or of the first finger. Further fingers are ignored.
func (p *inputPoller) addPointerEvent(kind input.Kind, event js.Value) {
	if !event.Get("isPrimary").Bool() {
		return
	}
	p.pointer.X = event.Get("offsetX").Float() / p.pointSize
	p.pointer.Y = event.Get("offsetY").Float() / p.pointSize
	p.add(input.Event{Kind: kind, IsTouch: event.Get("pointerType").String() != "mouse"})
}

// onWheel converts the browser's distance, which is in pixels, lines or pages, to notches.
func (p *inputPoller) onWheel(event js.Value) {
	if event.Get("ctrlKey").Bool() {
		event.Call("stopImmediatePropagation") // Ebitengine would keep the browser from zooming.
		return
	}
	unitsPerNotch := [...]float64{100, 3, 1}[event.Get("deltaMode").Int()]
	p.add(input.Event{Kind: input.Wheel, WheelDelta: -event.Get("deltaY").Float() / unitsPerNotch})
}

// onKeyDown queues a key, unless it is for the text editor or is one of the browser's own shortcuts.
func (p *inputPoller) onKeyDown(event js.Value) {
	event.Call("stopPropagation") // Ebitengine would cancel every key, even those that reload the page.
	key, isKnown := keyEventOf(event)
	if !isKnown || p.editor.takesKey(key) {
		return
	}
	event.Call("preventDefault")
	isCommit := key.Kind == input.Enter || key.Kind == input.Escape
	if !isCommit || !event.Get("repeat").Bool() {
		p.add(key)
	}
}
