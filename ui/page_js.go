package ui

import (
	"encoding/json"
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"

	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// A pageWindow is a window on a web page. It tells the page's loader when the first frame has been drawn, and it
// describes its frames to scripts, since a script that tests the game cannot look inside a canvas.
type pageWindow struct {
	*window
	// frames counts the frames that were drawn after an update, whether or not they differed.
	frames     int
	hasUpdated bool
}

// gameFor returns the game that runs a window. It gives the page these functions, which return JSON:
//
//   - spellcastFrames() counts the frames so far.
//   - spellcastTexts() lists the frame's lines of text, from the back to the front.
//   - spellcastControls() lists the frame's controls, in the same order.
func gameFor(w *window) ebiten.Game {
	page := &pageWindow{window: w}
	exposeAsJSON("spellcastFrames", func() int { return page.frames })
	exposeAsJSON("spellcastTexts", page.texts)
	exposeAsJSON("spellcastControls", page.controls)
	return page
}

// exposeAsJSON gives the page a global function that returns the result of describe as JSON.
func exposeAsJSON[T any](name string, describe func() T) {
	js.Global().Set(name, js.FuncOf(func(js.Value, []js.Value) any {
		data, err := json.Marshal(describe())
		if err != nil {
			return "null"
		}
		return string(data)
	}))
}

// Update implements [ebiten.Game].
func (p *pageWindow) Update() error {
	p.hasUpdated = true
	return p.window.Update()
}

// Draw implements [ebiten.Game].
func (p *pageWindow) Draw(screen *ebiten.Image) {
	p.window.Draw(screen)
	if !p.hasUpdated {
		return
	}
	p.hasUpdated = false
	p.frames++
	if p.frames == 1 {
		js.Global().Call("dispatchEvent", js.Global().Get("Event").New("spellcast-first-frame"))
	}
}

// A pageText is a line of text, and the visible part of its rectangle in CSS pixels.
type pageText struct {
	Text string
	Rect scene.Rect
}

func (p *pageWindow) texts() []pageText {
	var texts []pageText
	for _, mark := range p.app.GUI.Marks {
		if mark.Kind == scene.Text {
			texts = append(texts, pageText{Text: mark.Text, Rect: p.toCSSPixels(mark.Rect.Intersect(mark.Clip))})
		}
	}
	return texts
}

// A pageControl is a control, and its rectangle in CSS pixels.
type pageControl struct {
	widget.ID
	Rect scene.Rect
}

func (p *pageWindow) controls() []pageControl {
	var controls []pageControl
	for _, zone := range p.app.GUI.Controls() {
		controls = append(controls, pageControl{ID: zone.ID, Rect: p.toCSSPixels(zone.Rect)})
	}
	return controls
}

// toCSSPixels converts a rectangle from the game's points to the page's coordinates.
func (p *pageWindow) toCSSPixels(r scene.Rect) scene.Rect {
	factor := p.scale / p.density
	return scene.Rect{X: r.X * factor, Y: r.Y * factor, W: r.W * factor, H: r.H * factor}
}
