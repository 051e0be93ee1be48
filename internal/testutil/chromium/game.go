package chromium

import (
	"fmt"
	"slices"
	"strings"
)

// A Point is a place on the page, in CSS pixels.
type Point struct{ X, Y float64 }

// A Rect is a rectangle of the page, in CSS pixels.
type Rect struct{ X, Y, W, H float64 }

// Centre returns the middle of the rectangle.
func (r Rect) Centre() Point { return Point{X: r.X + r.W/2, Y: r.Y + r.H/2} }

// A Text is a line of text that the game draws.
type Text struct {
	Text string
	Rect Rect
}

// WaitForGame waits until the game has drawn its first frame. It fails the test at once if the page shows a failure.
func (p *Page) WaitForGame() {
	p.tb.Helper()
	p.WaitUntil("the game's first frame", p.isPlaying)
}

// isPlaying reports whether the game is on the screen. It fails the test if the page shows a failure.
func (p *Page) isPlaying() bool {
	p.tb.Helper()
	state := Eval[string](p, `document.body?.dataset.state ?? ""`)
	if state == "failed" {
		p.tb.Fatalf("the page says:\n%s", p.BodyText())
	}
	return state == "playing"
}

// ask calls one of the functions by which the game describes itself. It returns zero until the game is on the screen.
func ask[T any](p *Page, call string) T {
	p.tb.Helper()
	if !p.isPlaying() {
		var zero T
		return zero
	}
	return Eval[T](p, "JSON.parse("+call+")")
}

// WaitForFrame waits until the game has taken in all the input so far, and has drawn the result.
func (p *Page) WaitForFrame() {
	p.tb.Helper()
	frames := func() int { return ask[int](p, "spellcastFrames()") }
	// The first frame may have been under way when the input arrived.
	wanted := frames() + 2
	p.WaitUntil("a frame", func() bool { return frames() >= wanted })
}

// Texts returns the lines of text in the game's frame, from the back to the front. A dialog may cover some of them.
func (p *Page) Texts() []Text {
	p.tb.Helper()
	return ask[[]Text](p, "spellcastTexts()")
}

// AllText returns the lines of text in the game's frame, joined by spaces.
func (p *Page) AllText() string {
	p.tb.Helper()
	var lines []string
	for _, text := range p.Texts() {
		lines = append(lines, strings.TrimSpace(text.Text))
	}
	return strings.Join(lines, " ")
}

// Shows reports whether the game's frame has that text, which may be part of a line or run over several.
func (p *Page) Shows(text string) bool {
	p.tb.Helper()
	return strings.Contains(p.AllText(), text)
}

// WaitForText waits until the game's frame has that text, which may be part of a line or run over several.
func (p *Page) WaitForText(text string) {
	p.tb.Helper()
	p.WaitUntil(fmt.Sprintf("the text %q", text), func() bool { return p.Shows(text) })
}

// FindText waits until the game draws a line that is exactly that text, and returns the middle of the foremost.
func (p *Page) FindText(line string) Point {
	p.tb.Helper()
	var place Point
	p.WaitUntil(fmt.Sprintf("the line %q", line), func() bool {
		for _, text := range slices.Backward(p.Texts()) {
			if text.Text == line {
				place = text.Rect.Centre()
				return true
			}
		}
		return false
	})
	return place
}

// AnyNumber stands for every number of a widget.ID. The duel's controls are numbered by the open question.
const AnyNumber = -1

// A Control is a part of the game's frame that can be tapped. Its name and its number are those of its widget.ID.
type Control struct {
	Name string
	N    int
	Rect Rect
}

// Control returns the place of the foremost control with that name and number, or nil if none is enabled.
func (p *Page) Control(name string, n int) *Rect {
	p.tb.Helper()
	for _, control := range slices.Backward(ask[[]Control](p, "spellcastControls()")) {
		if control.Name == name && (control.N == n || n == AnyNumber) {
			return &control.Rect
		}
	}
	return nil
}

// FindControl waits until there is a control whose widget.ID has that name and number, and returns its middle.
func (p *Page) FindControl(name string, n int) Point {
	p.tb.Helper()
	var place *Rect
	p.WaitUntil(fmt.Sprintf("the control %q %d", name, n), func() bool {
		place = p.Control(name, n)
		return place != nil
	})
	return place.Centre()
}
