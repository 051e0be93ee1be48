package chromium

import (
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// PointerDown puts a finger on the page, or presses the mouse's button on a device with no touch screen. Like every
// other input, it returns once the game has drawn its effect.
func (p *Page) PointerDown(at Point) {
	p.tb.Helper()
	p.sendPointer(input.DispatchTouchEventTypeTouchStart, chromedp.MousePressed, at)
	p.WaitForFrame()
}

// PointerMove moves the finger that is down, or the mouse whose button is.
func (p *Page) PointerMove(to Point) {
	p.tb.Helper()
	p.sendPointer(input.DispatchTouchEventTypeTouchMove, chromedp.MouseMoved, to)
	p.WaitForFrame()
}

// PointerUp lifts the finger, or releases the mouse's button.
func (p *Page) PointerUp(at Point) {
	p.tb.Helper()
	p.sendPointer(input.DispatchTouchEventTypeTouchEnd, chromedp.MouseReleased, at)
	p.WaitForFrame()
}

// sendPointer sends whichever of the two events suits the page's device.
func (p *Page) sendPointer(touch input.DispatchTouchEventType, mouse input.DispatchMouseEventType, at Point) {
	p.tb.Helper()
	if !p.device.Touch {
		p.Do(chromedp.MouseEvent(mouse, at.X, at.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
		return
	}
	params := input.DispatchTouchEventParams{Type: touch, TouchPoints: []*input.TouchPoint{}}
	if touch != input.DispatchTouchEventTypeTouchEnd {
		params.TouchPoints = append(params.TouchPoints, &input.TouchPoint{X: at.X, Y: at.Y})
	}
	if _, err := chromedp.Call(p.ctx, input.DispatchTouchEvent, params); err != nil {
		p.tb.Fatalf("Chromium: %v", err)
	}
}

// frameGate is a script that gives a page the function holdFrames, which stops or restarts its animation frames.
const frameGate = `(() => {
	const request = requestAnimationFrame.bind(window);
	let isHeld = false;
	const run = (callback) => request((time) => isHeld ? run(callback) : callback(time));
	window.requestAnimationFrame = run;
	window.holdFrames = (hold) => { isHeld = hold; };
})()`

// Tap taps a point, or clicks it on a device with no touch screen. The game gets the press and the release in the same
// frame, since on a slow machine two frames can be far enough apart to make a long press.
func (p *Page) Tap(at Point) {
	p.tb.Helper()
	Eval[chromedp.Void](p, "holdFrames(true)")
	p.sendPointer(input.DispatchTouchEventTypeTouchStart, chromedp.MousePressed, at)
	p.sendPointer(input.DispatchTouchEventTypeTouchEnd, chromedp.MouseReleased, at)
	Eval[chromedp.Void](p, "holdFrames(false)")
	p.WaitForFrame()
}

// TapText waits until the game draws a line that is exactly that text, and taps it.
func (p *Page) TapText(line string) {
	p.tb.Helper()
	p.Tap(p.FindText(line))
}

// Drag presses at one point, moves to another by way of the point between them, and releases there.
func (p *Page) Drag(from, to Point) {
	p.tb.Helper()
	p.sendPointer(input.DispatchTouchEventTypeTouchStart, chromedp.MousePressed, from)
	p.PointerMove(Point{X: (from.X + to.X) / 2, Y: (from.Y + to.Y) / 2})
	p.PointerMove(to)
	p.PointerUp(to)
}

// LongPress holds a point until the game shows some text, and then releases it.
func (p *Page) LongPress(at Point, untilText string) {
	p.tb.Helper()
	p.PointerDown(at)
	p.WaitForText(untilText)
	p.PointerUp(at)
}

// Type presses a key for each character of a text. Package chromedp/kb has the characters of keys such as Enter.
func (p *Page) Type(keys string) {
	p.tb.Helper()
	for _, key := range keys {
		p.Do(chromedp.KeyEvent(string(key)))
		p.WaitForFrame()
	}
}
