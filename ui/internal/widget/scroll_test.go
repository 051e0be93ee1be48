package widget

import (
	"slices"
	"testing"
	"unicode/utf8"

	"spellcast/themes"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
)

// charWidth is the width of every character in these tests.
const charWidth = 10

type fixedWidthMeasurer struct{}

func (fixedWidthMeasurer) Width(text string, _ scene.Font) float64 {
	return charWidth * float64(utf8.RuneCountInString(text))
}

// A testScreen is built by a function, and uses no keys.
type testScreen struct{ build func(gui *GUI) }

func (s *testScreen) Build(gui *GUI)           { s.build(gui) }
func (*testScreen) Key(*GUI, input.Event) bool { return false }

// show builds a screen. It returns the GUI, and a function that handles an event and builds the screen again.
func show(build func(gui *GUI)) (gui *GUI, send func(input.Event)) {
	gui = &GUI{Measurer: fixedWidthMeasurer{}, Bounds: scene.Rect{W: 900, H: 480}}
	gui.SetTheme(themes.Default())
	screen := &testScreen{build: build}
	gui.Build(screen)
	return gui, func(event input.Event) {
		gui.Handle(event)
		gui.Build(screen)
	}
}

func TestFractionsOfANotchAddUp(t *testing.T) {
	for name, test := range map[string]struct {
		deltas []float64
		want   int
	}{
		"twenty twentieths":   {slices.Repeat([]float64{0.05}, 20), 1},
		"nineteen twentieths": {slices.Repeat([]float64{0.05}, 19), 0},
		"ten tenths, down":    {slices.Repeat([]float64{-0.1}, 10), -1},
		"whole notches":       {[]float64{1, 1, -3}, -1},
		"a remainder":         {[]float64{1.5, 1.5}, 3},
		"a reversal":          {[]float64{0.9, -1}, -1},
	} {
		rows := 0
		_, send := show(func(gui *GUI) {
			gui.AddZone(Zone{Rect: gui.Bounds, WheelNotches: func(notches int) { rows += notches }})
		})
		for _, delta := range test.deltas {
			send(input.Event{Kind: input.Wheel, WheelDelta: delta})
		}
		if rows != test.want {
			t.Errorf("%s scrolled %d rows, not %d", name, rows, test.want)
		}
	}
}

func TestAMenuAddsUpFractionsOfANotch(t *testing.T) {
	gui, send := show(func(gui *GUI) {
		newMenu := func() *Menu { return NewListMenu(gui, "Rows", 200, make([]string, 50), 0, func(int) {}) }
		gui.AddZone(Zone{ID: ID{Name: "list"}, Rect: scene.Rect{W: 100, H: 30}, Menu: newMenu})
	})
	send(input.Event{Kind: input.Press})
	for range 20 {
		send(input.Event{Kind: input.Wheel, WheelDelta: -0.05})
	}
	if !gui.Menu().RowRect(0).Empty() || gui.Menu().RowRect(1).Empty() {
		t.Errorf("the menu scrolled %d rows, not 1", gui.Menu().firstVisible)
	}
}
