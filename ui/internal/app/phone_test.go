package app_test

// This file holds the helpers that work the app with a finger in a portrait window, and check what it shows there.

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"spellcast/internal/settings"
	"spellcast/themes"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// phoneSizes are the sizes of a usual phone and of the smallest.
var phoneSizes = []scene.Rect{{W: 390, H: 844}, {W: 360, H: 640}}

// onPhones runs a test at the size of a usual phone, and at the smallest size.
func onPhones(t *testing.T, test func(t *testing.T, size scene.Rect)) {
	t.Helper()
	for _, size := range phoneSizes {
		t.Run(fmt.Sprintf("%.0fx%.0f", size.W, size.H), func(t *testing.T) { test(t, size) })
	}
}

// usePhone gives the player a touch screen of that size, and turns animation off.
func (p *player) usePhone(size scene.Rect) {
	p.bounds = size
	p.Prefs.Animation = settings.Off
	p.GUI.SetTouch(true)
	p.Refresh()
	p.step()
}

func touchEvent(kind input.Kind, at scene.Point) input.Event {
	return input.Event{Kind: kind, At: at, IsTouch: true}
}

func (p *player) touch(kind input.Kind, at scene.Point) { p.step(touchEvent(kind, at)) }

// tapAt puts a finger on a point and lifts it, in one tick, so that a slow machine makes no long press of it.
func (p *player) tapAt(at scene.Point) {
	p.step(touchEvent(input.Press, at), touchEvent(input.Release, at))
}

// tap taps on texts in turn, and scrolls to each if it must.
func (p *player) tap(texts ...string) {
	p.t.Helper()
	for _, text := range texts {
		var at scene.Point
		p.scrollUntil(text, func() bool {
			for _, m := range slices.Backward(p.topMarks()) {
				if at = m.Rect.Centre(); m.Kind == scene.Text && m.Text == text && m.Clip.Contains(at) {
					return true
				}
			}
			return false
		})
		p.tapAt(at)
	}
}

// tapControl taps on the control with an ID, and scrolls to it if it must.
func (p *player) tapControl(name string, n int) {
	p.t.Helper()
	id := widget.ID{Name: name, N: n}
	p.scrollUntil(fmt.Sprint(id), func() bool { return p.GUI.Find(id) != nil })
	p.tapAt(p.GUI.Find(id).Rect.Centre())
}

// scrollUntil drags the screen to its top and then downwards, until a condition holds.
func (p *player) scrollUntil(what string, holds func() bool) {
	p.t.Helper()
	for _, direction := range []float64{towardsTop, towardsBottom} {
		for !holds() && p.dragToScroll(direction) {
			continue
		}
	}
	if !holds() {
		p.t.Fatalf("scrolling does not lead to %s in:\n%s", what, p.screenText())
	}
}

// These are the directions in which a finger moves to scroll.
const (
	towardsTop    = 1
	towardsBottom = -1
)

// dragToScroll drags a finger over most of the part of the screen that scrolls, and reports whether anything moved.
func (p *player) dragToScroll(direction float64) bool {
	viewport := p.viewport()
	if viewport.Empty() {
		return false
	}
	before := p.scrolledTexts()
	from := viewport.Centre().Add(0, -direction*viewport.H*0.35)
	to := viewport.Centre().Add(0, direction*viewport.H*0.35)
	p.step(touchEvent(input.Press, from), touchEvent(input.Move, to))
	// The finger rests before it lifts, so that it flings nothing.
	for _, kind := range []input.Kind{input.Move, input.Release} {
		p.clockOffset += time.Second / 2
		p.touch(kind, to)
	}
	return !slices.Equal(before, p.scrolledTexts())
}

// topMarks returns the marks of the topmost sheet or popup, or else those of the whole page.
func (p *player) topMarks() []scene.Mark {
	for i, m := range slices.Backward(p.GUI.Marks) {
		if m.Colour == p.GUI.Colours.Popup && m.EndColour == p.GUI.Shades.PopupFoot {
			return p.GUI.Marks[i:]
		}
	}
	return p.GUI.Marks
}

// viewport returns the tallest area to which a text is clipped, which is where a sheet's body scrolls. It is empty if
// there is none that is taller than a text field.
func (p *player) viewport() scene.Rect {
	var tallest scene.Rect
	for _, m := range p.topMarks() {
		if m.Kind == scene.Text && m.Clip != p.bounds && m.Clip.H > max(tallest.H, 2*widget.TouchTarget) {
			tallest = m.Clip
		}
	}
	return tallest
}

// scrolledTexts returns the place of each text in the viewport.
func (p *player) scrolledTexts() []scene.Rect {
	var places []scene.Rect
	viewport := p.viewport()
	for _, m := range p.topMarks() {
		if m.Kind == scene.Text && m.Clip == viewport {
			places = append(places, m.Rect)
		}
	}
	return places
}

// checkPhoneScreen scrolls through the screen from its top to its bottom, and back. At each stop it checks the fit of
// the text, the size of the controls, and the contrast in every built-in theme. Only the texts that begin with one of
// mayCut may end in an ellipsis.
func (p *player) checkPhoneScreen(name string, mayCut ...string) {
	p.t.Helper()
	for p.dragToScroll(towardsTop) {
		continue
	}
	for hasMoved := true; hasMoved; hasMoved = p.dragToScroll(towardsBottom) {
		p.checkPhoneFit(name, mayCut)
		if small := p.GUI.SmallTargets(); len(small) > 0 {
			p.t.Errorf("%s: these controls are too small for a finger: %v", name, small)
		}
		p.checkPhoneContrast()
	}
	for p.dragToScroll(towardsTop) {
		continue
	}
}

// checkPhoneFit is like checkFit, but lets text pass under the top and the bottom of the viewport.
func (p *player) checkPhoneFit(name string, mayCut []string) {
	p.t.Helper()
	viewport := p.viewport()
	var earlier []scene.Mark
	for _, m := range p.topMarks() {
		if m.Kind != scene.Text {
			continue
		}
		whole := m.Rect
		m.Rect = m.Rect.Intersect(m.Clip)
		isInViewport := !viewport.Empty() && m.Clip != p.bounds
		isAtEdge := isInViewport && (whole.Y < viewport.Y || whole.Bottom() > viewport.Bottom())
		if m.Rect.W < whole.W-0.5 || (m.Rect.H < whole.H-0.5 && !isAtEdge) || m.Font.Size < 9 {
			p.t.Errorf("%s: %q is clipped or tiny", name, m.Text)
		}
		isExcused := slices.ContainsFunc(mayCut, func(start string) bool { return strings.HasPrefix(m.Text, start) })
		if strings.HasSuffix(m.Text, "…") && !isExcused {
			p.t.Errorf("%s: %q is cut short", name, m.Text)
		}
		for _, other := range earlier {
			if shared := m.Rect.Intersect(other.Rect); shared.W > 0.5 && shared.H > 0.5 {
				p.t.Errorf("%s: %q runs into %q", name, m.Text, other.Text)
			}
		}
		earlier = append(earlier, m)
	}
}

// builtInThemes gives the least contrast that the text of each built-in theme must have.
var builtInThemes = sync.OnceValues(func() (map[*themes.Theme]float64, error) {
	loaded := map[*themes.Theme]float64{}
	for id, minRatio := range map[string]float64{"default": 4.5, "parchment": 4.5, "contrast": 7} {
		theme, err := themes.Shelf("").Load(id)
		if err != nil {
			return nil, err
		}
		loaded[theme] = minRatio
	}
	return loaded, nil
})

// checkPhoneContrast checks the screen in each built-in theme, and then puts the player's theme back.
func (p *player) checkPhoneContrast() {
	p.t.Helper()
	minRatios, err := builtInThemes()
	if err != nil {
		p.t.Fatal(err)
	}
	original := p.GUI.Theme
	for theme, minRatio := range minRatios {
		checker := contrastChecker{
			theme:     theme,
			minRatio:  minRatio,
			backdrops: map[scene.Rect]*image.RGBA{},
			reported:  map[[2]color.NRGBA]bool{},
		}
		checker.check(p)
	}
	p.GUI.SetTheme(original)
	p.Refresh()
	p.step()
}
